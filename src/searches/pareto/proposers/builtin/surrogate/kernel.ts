import { emptyTriangle, type Triangle } from '../../../../../numeric/cholesky';
import { exp, log } from '../../../../../numeric/elementary';
import type { Slope } from '../../../../../numeric/minimise';
import type { Axis, Site } from './encoding';

/**
 * A covariance in three parts: Matérn 5/2 over all axes, a term for each axis alone, and a constant. The
 * terms let a few results speak for places far away, where parameters act independently.
 *
 * Its settings are each axis's log length scale, each axis's skew, and the log variances of the noise and of
 * the terms. A skew stretches one end of an ordered axis, which suits the power laws of real systems.
 */
export interface Kernel {
  readonly axes: readonly Axis[];
  readonly inverseLengths: Float64Array;
  readonly stretches: Float64Array;
  /** The largest squared distance along each axis, which is that between any two unordered choices. */
  readonly limits: Float64Array;
  readonly noise: number;
  /** The variance of each axis's own term. */
  readonly additive: number;
  /** The covariance of a site with itself, without noise. */
  readonly variance: number;
}

/** Independent normal beliefs about the settings. */
export interface Prior {
  readonly centres: Float64Array;
  readonly widths: Float64Array;
}

const CONSTANT = 1;
const JITTER = 1e-8;

/**
 * Length scales are expected near `length` times the root of the dimension, so that more parameters don't
 * mean a wilder function. Little noise is expected, but the data can easily overrule that.
 */
export function priorFor(axes: readonly Axis[], length: number): Prior {
  const typical = length * Math.sqrt(Math.max(1, axes.length));
  const beliefs = [
    ...axes.map(({ ordered }) => ({ centre: log(ordered ? typical : 1.5 * typical), width: 0.8 })),
    ...axes.map(() => ({ centre: 0, width: 0.5 })),
    { centre: log(1e-4), width: 3 },
    { centre: 1, width: 1.5 },
  ];
  return {
    centres: Float64Array.from(beliefs, ({ centre }) => centre),
    widths: Float64Array.from(beliefs, ({ width }) => width),
  };
}

/** Adds the prior's negative log density to a slope. */
export function withPrior({ value, gradient }: Slope, prior: Prior, settings: Float64Array): Slope {
  const scores = prior.centres.map((centre, index) => (settings[index]! - centre) / prior.widths[index]!);
  return {
    value: scores.reduce((sum, score) => sum + 0.5 * score * score, value),
    gradient: gradient.map((slope, index) => slope + scores[index]! / prior.widths[index]!),
  };
}

export function kernelWith(axes: readonly Axis[], settings: Float64Array): Kernel {
  const count = axes.length;
  const inverseLengths = settings.slice(0, count).map((value) => exp(-value));
  const additiveVariance = exp(settings[2 * count + 1]!);
  return {
    axes,
    inverseLengths,
    limits: inverseLengths.map((value) => value * value),
    additive: additiveVariance / count,
    variance: 1 + additiveVariance + CONSTANT,
    stretches: settings.slice(count, 2 * count).map(exp),
    noise: exp(settings[2 * count]!) + JITTER,
  };
}

/** Writes a site in units of length scales. An inactive axis sits in the middle, or is one more choice. */
export function place(kernel: Kernel, site: Site, into: Float64Array, offset: number): void {
  const { axes, inverseLengths, stretches } = kernel;
  for (let index = 0; index < axes.length; index++) {
    let x = site[index]!;
    if (Number.isNaN(x)) x = axes[index]!.ordered ? 0.5 : -1;
    else if (axes[index]!.ordered) x = (stretches[index]! * x) / (1 + (stretches[index]! - 1) * x);
    into[offset + index] = x * inverseLengths[index]!;
  }
}

/** The places of the sites, one after another. */
export function placesOf(kernel: Kernel, sites: readonly Site[]): Float64Array {
  const places = new Float64Array(sites.length * kernel.axes.length);
  sites.forEach((site, index) => place(kernel, site, places, index * kernel.axes.length));
  return places;
}

/** Writes the covariance of the place at `offset` with each of the first `count` places. */
export function covariances(
  kernel: Kernel,
  from: Float64Array,
  offset: number,
  places: Float64Array,
  count: number,
  into: Float64Array,
  decays?: Float64Array,
): void {
  const { limits, additive } = kernel;
  const width = limits.length;
  for (let other = 0; other < count; other++) {
    let squares = 0;
    let likeness = 0;
    for (let index = 0; index < width; index++) {
      const gap = from[offset + index]! - places[other * width + index]!;
      const square = gap * gap < limits[index]! ? gap * gap : limits[index]!;
      squares += square;
      likeness += 1 / (1 + square);
    }
    const r = Math.sqrt(5 * squares);
    const fall = exp(-r);
    into[other] = (1 + r + (r * r) / 3) * fall + additive * likeness + CONSTANT;
    if (decays) decays[other] = (5 / 3) * (1 + r) * fall;
  }
}

export interface Gram {
  /** The covariances among the sites, with the noise on the diagonal. */
  readonly matrix: Float64Array[];
  /** The gradient in the kernel's settings of half the sum of `weights` times `matrix`, entry by entry. */
  readonly gradient: (weights: Triangle) => Float64Array;
}

export function gramOf(kernel: Kernel, sites: readonly Site[]): Gram {
  const { axes, inverseLengths, limits, additive } = kernel;
  const count = axes.length;
  const places = placesOf(kernel, sites);
  const matrix = emptyTriangle(sites.length);
  const decays = emptyTriangle(sites.length);
  matrix.forEach((row, a) => {
    covariances(kernel, places, a * count, places, a, row, decays[a]);
    row[a] = kernel.variance + kernel.noise;
  });

  const gradient = (weights: Triangle): Float64Array => {
    const result = new Float64Array(2 * count + 2);
    const shifts = new Float64Array(places.length);
    for (let at = 0; at < places.length; at++) {
      const index = at % count;
      const moves = axes[index]!.ordered && !Number.isNaN(sites[(at - index) / count]![index]);
      if (moves) shifts[at] = places[at]! * (1 - places[at]! / inverseLengths[index]!);
    }
    let likeness = 0;
    for (let a = 0; a < sites.length; a++) {
      const row = weights[a]!;
      for (let b = 0; b < a; b++) {
        const weight = row[b]!;
        const decay = decays[a]![b]!;
        for (let index = 0; index < count; index++) {
          const gap = places[a * count + index]! - places[b * count + index]!;
          const square = gap * gap < limits[index]! ? gap * gap : limits[index]!;
          const like = 1 / (1 + square);
          const pull = weight * (decay + 2 * additive * like * like);
          result[index]! += pull * square;
          result[count + index]! -= pull * gap * (shifts[a * count + index]! - shifts[b * count + index]!);
          likeness += weight * like;
        }
      }
      likeness += 0.5 * row[a]! * count;
      result[2 * count]! += 0.5 * row[a]! * (kernel.noise - JITTER);
    }
    result[2 * count + 1] = additive * likeness;
    return result;
  };
  return { matrix, gradient };
}
