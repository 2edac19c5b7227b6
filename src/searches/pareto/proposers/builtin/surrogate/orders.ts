import { dot, type Triangle } from '../../../../../numeric/cholesky';
import { exp } from '../../../../../numeric/elementary';
import type { Site } from './encoding';

/**
 * The part of a kernel that compares two orders. It has a term for each way in which an order can matter: which
 * item comes before which, as with compiler passes; how early each item comes, as in a schedule; which items are
 * neighbours, as on a route; which directly follows which, as in changeovers; and which is in which place, as in a
 * layout. Its hyperparameters are the log variance of each term, and then the log of a factor for each pair of items.
 * The prior on those factors is wide, which lets a few pairs explain most of the results.
 */
export interface OrderKernel {
  /** The axes from `start` on hold the places of the `count` items. */
  readonly start: number;
  readonly count: number;
  /** The first two terms are linear in features: one for each pair, then one for each item. These scale them. */
  readonly scales: Float64Array;
  readonly variances: Float64Array;
  /** How many numbers an order takes in an input: its features, each item's place, and the item after each. */
  readonly width: number;
}

const [BEFORE, EARLY, NEIGHBOURS, FOLLOWS, PLACE] = [0, 1, 2, 3, 4];
/** The expected log variance of each term. That of the pairs is low, since their factors average far above 1. */
const TERM_CENTRES = [-0.5, 1.5, -1, -1, -1.5];
const TERMS = TERM_CENTRES.length;
/** A longer order has too many pairs to learn anything about each. */
const MOST_PAIRED_ITEMS = 24;

function pairsIn(count: number): number {
  return count <= MOST_PAIRED_ITEMS ? (count * (count - 1)) / 2 : 0;
}

/** The normal priors on the hyperparameters of an order of `count` items. */
export function orderPrior(count: number): { centre: number; width: number }[] {
  return [
    ...TERM_CENTRES.map((centre) => ({ centre, width: 2 })),
    ...Array.from({ length: pairsIn(count) }, () => ({ centre: 0, width: 2.5 })),
  ];
}

export function orderHyperparameterCount(count: number): number {
  return TERMS + pairsIn(count);
}

export function orderKernel(start: number, count: number, hyperparameters: Float64Array): OrderKernel {
  const pairs = pairsIn(count);
  const variances = hyperparameters.slice(0, TERMS).map(exp);
  const scales = Float64Array.from({ length: pairs + count }, (_, feature) =>
    Math.sqrt(
      feature < pairs
        ? (variances[BEFORE]! * exp(hyperparameters[TERMS + feature]!)) / pairs
        : variances[EARLY]! / count,
    ),
  );
  return { start, count, scales, variances, width: pairs + 3 * count };
}

/** An inactive order is written so that it is like no other, not even itself. */
export function writeOrder(order: OrderKernel, site: Site, into: Float64Array, offset: number): void {
  const { start, count, scales, width } = order;
  const [places, followers] = [offset + scales.length, offset + scales.length + count];
  if (Number.isNaN(site[start])) {
    into.fill(0, offset, places).fill(NaN, places, offset + width);
    return;
  }
  let feature = 0;
  for (let first = 0; first < count && pairsIn(count) > 0; first++) {
    for (let second = first + 1; second < count; second++, feature++)
      into[offset + feature] =
        site[start + first]! < site[start + second]! ? scales[feature]! : -scales[feature]!;
  }
  const itemAt = new Array<number>(count);
  for (let item = 0; item < count; item++, feature++) {
    // A coordinate that is uniform from 0 to 1 has a variance of a twelfth.
    into[offset + feature] = scales[feature]! * Math.sqrt(12) * (site[start + item]! - 0.5);
    const place = Math.round(site[start + item]! * (count - 1));
    into[places + item] = place;
    itemAt[place] = item;
  }
  for (let item = 0; item < count; item++) into[followers + item] = itemAt[into[places + item]! + 1] ?? NaN;
}

/** The shares of neighbours, followers and places that two orders have in common. It is reused for each pair. */
const shared = new Float64Array(TERMS);

function findShared(
  { count, scales }: OrderKernel,
  a: Float64Array,
  atA: number,
  b: Float64Array,
  atB: number,
): void {
  const placesA = atA + scales.length;
  const placesB = atB + scales.length;
  let forwards = 0;
  let backwards = 0;
  let same = 0;
  for (let item = 0; item < count; item++) {
    if (a[placesA + item] === b[placesB + item]) same++;
    const next = a[placesA + count + item]!;
    if (next === b[placesB + count + item]) forwards++;
    else if (next >= 0 && b[placesB + count + (next | 0)] === item) backwards++;
  }
  shared[NEIGHBOURS] = (forwards + backwards) / (count - 1);
  shared[FOLLOWS] = forwards / (count - 1);
  shared[PLACE] = same / count;
}

export function orderCovariance(
  order: OrderKernel,
  a: Float64Array,
  atA: number,
  b: Float64Array,
  atB: number,
): number {
  const features = order.scales.length;
  let total = 0;
  for (let feature = 0; feature < features; feature++) total += a[atA + feature]! * b[atB + feature]!;
  findShared(order, a, atA, b, atB);
  return total + dot(order.variances, shared);
}

/** The order's part of `Gram.gradient`. Its numbers start at `offset` in each input, and those are `stride` apart. */
export function orderGradient(
  order: OrderKernel,
  inputs: Float64Array,
  offset: number,
  stride: number,
  weights: Triangle,
): Float64Array {
  const { count, scales, variances } = order;
  const pairs = pairsIn(count);
  const slopes = new Float64Array(scales.length);
  const result = new Float64Array(TERMS + pairs);
  weights.forEach((row, a) => {
    const atA = a * stride + offset;
    for (let b = 0; b <= a; b++) {
      const atB = b * stride + offset;
      const weight = row[b]! * (a === b ? 0.5 : 1);
      for (let feature = 0; feature < slopes.length; feature++)
        slopes[feature]! += weight * inputs[atA + feature]! * inputs[atB + feature]!;
      findShared(order, inputs, atA, inputs, atB);
      for (let term = NEIGHBOURS; term < TERMS; term++)
        result[term]! += weight * variances[term]! * shared[term]!;
    }
  });
  slopes.forEach((slope, feature) => (result[feature < pairs ? BEFORE : EARLY]! += slope));
  result.set(slopes.subarray(0, pairs), TERMS);
  return result;
}
