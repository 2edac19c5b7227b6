import { emptyTriangle, type Triangle } from '../../../../../numeric/cholesky';
import { exp, log } from '../../../../../numeric/elementary';
import type { Loss } from '../../../../../numeric/minimise';
import { discreteShare, isDiscrete, type Axis, type Site } from './encoding';
import {
  orderCovariance,
  orderGradient,
  orderHyperparameterCount,
  orderKernel,
  orderPrior,
  writeOrder,
  type OrderKernel,
} from './orders';

/** All that a kernel needs to know about an axis. */
export type KernelAxis = Pick<Axis, 'ordered' | 'levels' | 'isSwitch' | 'typical' | 'orderLength'>;

/**
 * A covariance in four parts: Matérn 5/2 over all axes, an additive term for each axis, a trend in the number of
 * switches that are on, and a constant. The additive terms let a few results predict distant sites, if the
 * parameters act independently. The trend does so if the switches lean one way, as optional features do in cost.
 * Each order adds a kernel of its own.
 *
 * Its hyperparameters are each axis's log length scale, each axis's skew, the log variances of the noise and
 * of the additive terms, and then those of the orders. A skew stretches one end of an ordered axis, which suits power laws.
 */
export interface Kernel {
  readonly axes: readonly KernelAxis[];
  readonly inverseLengths: Float64Array;
  readonly stretches: Float64Array;
  /** The largest squared distance along each axis. That is the one between any two choices of an unordered axis. */
  readonly limits: Float64Array;
  readonly noise: number;
  /** The variance of each axis's own term. */
  readonly additive: number;
  /** The standard deviation of the effect that all switches share. */
  readonly trend: number;
  /** The covariance of a site with itself, without the trend, the orders and the noise. */
  readonly variance: number;
  /** Each order's kernel, with where its numbers start in an input, and where among the hyperparameters. */
  readonly orders: readonly {
    readonly order: OrderKernel;
    readonly offset: number;
    readonly first: number;
  }[];
  /** How many numbers an input has. */
  readonly width: number;
}

/** Independent normal priors on the hyperparameters. */
export interface Prior {
  readonly centres: Float64Array;
  readonly widths: Float64Array;
}

const CONSTANT = 1;
const JITTER = 1e-8;
const FEWEST_SWITCHES_FOR_TREND = 4;
const FEWEST_ITEMS_FOR_ORDER_TERMS = 3;
const SHARE_OF_SKEW = 0.7;

function ordersIn(axes: readonly KernelAxis[]): { start: number; count: number }[] {
  return axes.flatMap(({ orderLength: count = 0 }, start) =>
    count >= FEWEST_ITEMS_FOR_ORDER_TERMS ? { start, count } : [],
  );
}

/** How many hyperparameters a kernel on these axes has. */
export function hyperparameterCount(axes: readonly KernelAxis[]): number {
  return ordersIn(axes).reduce(
    (sum, { count }) => sum + orderHyperparameterCount(count),
    2 * axes.length + 2,
  );
}

/** The skew that stretches an axis towards having its typical coordinate in the middle. */
function skewFor({ typical = 0.5 }: KernelAxis): number {
  const share = Math.min(0.99, Math.max(0.01, typical));
  return SHARE_OF_SKEW * log((1 - share) / share);
}

/**
 * Length scales are expected near `length` times the root of the dimension, so that more parameters don't imply a
 * rougher function. Discrete parameters differ more in how much they matter, and their results are expected to be
 * rougher. The prior on that noise is wide, so the data can overrule it.
 */
export function priorFor(axes: readonly KernelAxis[], length: number): Prior {
  const typical = length * Math.sqrt(Math.max(1, axes.length));
  const discrete = discreteShare(axes);
  const normals = [
    ...axes.map((axis) => ({
      centre: log(axis.ordered ? typical : 1.5 * typical),
      width: isDiscrete(axis) ? 1.2 : 0.8,
    })),
    ...axes.map((axis) => ({ centre: skewFor(axis), width: 0.5 })),
    { centre: log(1e-4) + discrete * log(100), width: 3 - discrete },
    { centre: 1, width: 1.5 },
    ...ordersIn(axes).flatMap(({ count }) => orderPrior(count)),
  ];
  return {
    centres: Float64Array.from(normals, ({ centre }) => centre),
    widths: Float64Array.from(normals, ({ width }) => width),
  };
}

/** Adds the prior's negative log density to a loss. */
export function withPrior({ value, gradient }: Loss, prior: Prior, hyperparameters: Float64Array): Loss {
  const scores = prior.centres.map(
    (centre, index) => (hyperparameters[index]! - centre) / prior.widths[index]!,
  );
  return {
    value: scores.reduce((sum, score) => sum + 0.5 * score * score, value),
    gradient: gradient.map((slope, index) => slope + scores[index]! / prior.widths[index]!),
  };
}

export function kernelWith(axes: readonly KernelAxis[], hyperparameters: Float64Array): Kernel {
  const count = axes.length;
  const inverseLengths = hyperparameters.slice(0, count).map((value) => exp(-value));
  const switches = axes.filter(({ isSwitch }) => isSwitch).length;
  const additiveVariance = exp(hyperparameters[2 * count + 1]!);
  const orders: Kernel['orders'][number][] = [];
  let [width, first] = [count + 1, 2 * count + 2];
  for (const { start, count: items } of ordersIn(axes)) {
    const order = orderKernel(start, items, hyperparameters.subarray(first));
    orders.push({ order, offset: width, first });
    width += order.width;
    first += orderHyperparameterCount(items);
  }
  return {
    axes,
    orders,
    width,
    inverseLengths,
    limits: inverseLengths.map((value, index) => (axes[index]!.ordered ? Infinity : value * value)),
    additive: additiveVariance / count,
    trend: switches < FEWEST_SWITCHES_FOR_TREND ? 0 : Math.sqrt(1 / count),
    variance: 1 + additiveVariance + CONSTANT,
    stretches: hyperparameters.slice(count, 2 * count).map(exp),
    noise: exp(hyperparameters[2 * count]!) + JITTER,
  };
}

/**
 * Writes a site as a kernel input, in units of length scales. An inactive axis is put in the middle if it is
 * ordered, and otherwise counts as one more choice. After the axes come the trend's number and the orders.
 */
export function writeInput(kernel: Kernel, site: Site, into: Float64Array, offset: number): void {
  const { axes, inverseLengths, stretches } = kernel;
  let lean = 0;
  for (let index = 0; index < axes.length; index++) {
    let x = site[index]!;
    if (axes[index]!.isSwitch && !Number.isNaN(x)) lean += x - 0.5;
    if (Number.isNaN(x)) x = axes[index]!.ordered ? 0.5 : -1;
    // A result from outside the range lies past 0 or 1, where the skew is not defined.
    else if (axes[index]!.ordered && x >= 0 && x <= 1)
      x = (stretches[index]! * x) / (1 + (stretches[index]! - 1) * x);
    into[offset + index] = x * inverseLengths[index]!;
  }
  into[offset + axes.length] = kernel.trend * lean;
  for (const { order, offset: at } of kernel.orders) writeOrder(order, site, into, offset + at);
}

/** The covariance of the input at `offset` with itself, without noise. */
export function varianceAt({ axes, variance, orders }: Kernel, inputs: Float64Array, offset: number): number {
  const lean = inputs[offset + axes.length]!;
  let total = variance + lean * lean;
  for (const { order, offset: at } of orders)
    total += orderCovariance(order, inputs, offset + at, inputs, offset + at);
  return total;
}

/** The kernel inputs of the sites, one after another in one array. */
export function inputsOf(kernel: Kernel, sites: readonly Site[]): Float64Array {
  const { width } = kernel;
  const inputs = new Float64Array(sites.length * width);
  sites.forEach((site, index) => writeInput(kernel, site, inputs, index * width));
  return inputs;
}

/** Writes the covariance of the input at `offset` in `from` with each of the first `count` inputs. */
export function covariances(
  kernel: Kernel,
  from: Float64Array,
  offset: number,
  inputs: Float64Array,
  count: number,
  into: Float64Array,
  decays?: Float64Array,
): void {
  const { limits, additive, width } = kernel;
  const last = limits.length;
  for (let other = 0; other < count; other++) {
    let squares = 0;
    let similarity = 0;
    for (let index = 0; index < last; index++) {
      const gap = from[offset + index]! - inputs[other * width + index]!;
      const square = gap * gap < limits[index]! ? gap * gap : limits[index]!;
      squares += square;
      similarity += 1 / (1 + square);
    }
    const r = Math.sqrt(5 * squares);
    const falloff = exp(-r);
    const trend = from[offset + last]! * inputs[other * width + last]!;
    into[other] = (1 + r + (r * r) / 3) * falloff + additive * similarity + trend + CONSTANT;
    if (decays) decays[other] = (5 / 3) * (1 + r) * falloff;
  }
  for (const { order, offset: at } of kernel.orders) {
    for (let other = 0; other < count; other++)
      into[other]! += orderCovariance(order, from, offset + at, inputs, other * width + at);
  }
}

export interface Gram {
  /** The covariances among the sites, with the noise on the diagonal. */
  readonly matrix: Float64Array[];
  /** The gradient, in the hyperparameters, of half the sum of `weights` times `matrix`, entry by entry. */
  readonly gradient: (weights: Triangle) => Float64Array;
}

export function gramOf(kernel: Kernel, sites: readonly Site[]): Gram {
  const { axes, inverseLengths, limits, additive, width } = kernel;
  const count = axes.length;
  const inputs = inputsOf(kernel, sites);
  const matrix = emptyTriangle(sites.length);
  const decays = emptyTriangle(sites.length);
  matrix.forEach((row, a) => {
    covariances(kernel, inputs, a * width, inputs, a, row, decays[a]);
    row[a] = varianceAt(kernel, inputs, a * width) + kernel.noise;
  });

  const gradient = (weights: Triangle): Float64Array => {
    const result = new Float64Array(hyperparameterCount(axes));
    const shifts = new Float64Array(inputs.length);
    for (let at = 0; at < inputs.length; at++) {
      const index = at % width;
      const x = sites[(at - index) / width]![index] ?? NaN;
      const moves = axes[index]?.ordered && x >= 0 && x <= 1;
      if (moves) shifts[at] = inputs[at]! * (1 - inputs[at]! / inverseLengths[index]!);
    }
    let similarity = 0;
    for (let a = 0; a < sites.length; a++) {
      const row = weights[a]!;
      for (let b = 0; b < a; b++) {
        const weight = row[b]!;
        const decay = decays[a]![b]!;
        for (let index = 0; index < count; index++) {
          const gap = inputs[a * width + index]! - inputs[b * width + index]!;
          const square = gap * gap < limits[index]! ? gap * gap : limits[index]!;
          const similar = 1 / (1 + square);
          const influence = weight * (decay + 2 * additive * similar * similar);
          result[index]! += influence * square;
          result[count + index]! -=
            influence * gap * (shifts[a * width + index]! - shifts[b * width + index]!);
          similarity += weight * similar;
        }
      }
      similarity += 0.5 * row[a]! * count;
      result[2 * count]! += 0.5 * row[a]! * (kernel.noise - JITTER);
    }
    result[2 * count + 1] = additive * similarity;
    for (const { order, offset, first } of kernel.orders)
      result.set(orderGradient(order, inputs, offset, width, weights), first);
    return result;
  };
  return { matrix, gradient };
}
