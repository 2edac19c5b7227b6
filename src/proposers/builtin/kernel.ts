import { emptyTriangle, type Triangle } from '../../numeric/cholesky';
import { exp, log } from '../../numeric/elementary';
import type { Slope } from '../../numeric/minimise';
import type { Axis, Site } from './encoding';

/**
 * A Matérn 5/2 covariance plus a constant. Its settings are each axis's log length scale, then each axis's
 * skew, then the log of the noise's variance. A skew stretches one end of an ordered axis, which suits
 * the power laws of real systems. Any two unordered choices are equally far apart.
 */
export interface Kernel {
  readonly axes: readonly Axis[];
  readonly inverseLengths: Float64Array;
  readonly stretches: Float64Array;
  readonly noise: number;
}

/** Independent normal beliefs about the settings. */
export interface Prior {
  readonly centres: Float64Array;
  readonly widths: Float64Array;
}

const CONSTANT = 1;
export const PRIOR_VARIANCE = 1 + CONSTANT;
const JITTER = 1e-8;

/** Length scales grow with the root of the dimension, so that more parameters don't mean a wilder function. */
export function priorFor(axes: readonly Axis[], noise: number, noiseWidth: number): Prior {
  const length = log(0.5 * Math.sqrt(Math.max(1, axes.length)));
  return {
    centres: Float64Array.from([
      ...axes.map((axis) => length + (axis.ordered ? 0 : 0.4)),
      ...axes.map(() => 0),
      log(noise),
    ]),
    widths: Float64Array.from([...axes.map(() => 1), ...axes.map(() => 0.7), noiseWidth]),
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
  return {
    axes,
    inverseLengths: settings.slice(0, count).map((value) => exp(-value)),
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

/** The root of five times the squared distance between two places. */
function radius(limits: Float64Array, a: Float64Array, atA: number, b: Float64Array, atB: number): number {
  let sum = 0;
  for (let index = 0; index < limits.length; index++) {
    const gap = a[atA + index]! - b[atB + index]!;
    const limit = limits[index]! * limits[index]!;
    sum += gap * gap < limit ? gap * gap : limit;
  }
  return Math.sqrt(5 * sum);
}

/** Writes the covariance of one place with each of the first `count` places. */
export function covariances(
  kernel: Kernel,
  one: Float64Array,
  places: Float64Array,
  count: number,
  into: Float64Array,
): void {
  for (let index = 0; index < count; index++) {
    const r = radius(kernel.inverseLengths, one, 0, places, index * one.length);
    into[index] = (1 + r + (r * r) / 3) * exp(-r) + CONSTANT;
  }
}

export interface Gram {
  /** The covariances among the sites, with the noise on the diagonal. */
  readonly matrix: Float64Array[];
  /** The gradient in the kernel's settings of half the sum of `weights` times `matrix`, entry by entry. */
  readonly gradient: (weights: Triangle) => Float64Array;
}

export function gramOf(kernel: Kernel, sites: readonly Site[]): Gram {
  const { axes, inverseLengths } = kernel;
  const count = axes.length;
  const places = placesOf(kernel, sites);
  const matrix = emptyTriangle(sites.length);
  const decays = new Float64Array((sites.length * (sites.length - 1)) / 2);
  for (let a = 0, pair = 0; a < sites.length; a++) {
    const row = matrix[a]!;
    for (let b = 0; b < a; b++) {
      const r = radius(inverseLengths, places, a * count, places, b * count);
      const fall = exp(-r);
      row[b] = (1 + r + (r * r) / 3) * fall + CONSTANT;
      decays[pair++] = (5 / 3) * (1 + r) * fall;
    }
    row[a] = PRIOR_VARIANCE + kernel.noise;
  }

  const gradient = (weights: Triangle): Float64Array => {
    const result = new Float64Array(2 * count + 1);
    const shifts = new Float64Array(places.length);
    for (let at = 0; at < places.length; at++) {
      const index = at % count;
      const moves = axes[index]!.ordered && !Number.isNaN(sites[(at - index) / count]![index]);
      if (moves) shifts[at] = places[at]! * (1 - places[at]! / inverseLengths[index]!);
    }
    for (let a = 0, pair = 0; a < sites.length; a++) {
      const row = weights[a]!;
      for (let b = 0; b < a; b++) {
        const weight = row[b]! * decays[pair++]!;
        for (let index = 0; index < count; index++) {
          const gap = places[a * count + index]! - places[b * count + index]!;
          const limit = inverseLengths[index]! * inverseLengths[index]!;
          result[index]! += weight * (gap * gap < limit ? gap * gap : limit);
          result[count + index]! -= weight * gap * (shifts[a * count + index]! - shifts[b * count + index]!);
        }
      }
      result[2 * count]! += 0.5 * row[a]! * (kernel.noise - JITTER);
    }
    return result;
  };
  return { matrix, gradient };
}
