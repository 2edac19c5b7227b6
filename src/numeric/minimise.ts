import { dot } from './cholesky';

export interface Loss {
  readonly value: number;
  readonly gradient: Float64Array;
}

interface Update {
  readonly step: Float64Array;
  readonly change: Float64Array;
  readonly product: number;
}

const MEMORY = 8;
const LONGEST_STEP = 2;

/**
 * Descends by L-BFGS, with at most `evaluations` calls, until two steps in a row gain less than `tolerance`.
 * The variables should be of the order of 1. It never ends on a point that is worse than the start.
 */
export function minimise(
  lossAt: (x: Float64Array) => Loss,
  start: Float64Array,
  evaluations: number,
  tolerance: number,
): Float64Array {
  let x = start;
  let here = lossAt(x);
  let history: Update[] = [];
  let left = evaluations - 1;
  let stalled = 0;
  while (left > 0 && stalled < 2) {
    const direction = descent(here.gradient, history);
    const rate = dot(direction, here.gradient);
    if (!(rate < 0)) break;
    const longest = direction.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
    let length = Math.min(1, (history.length > 0 ? LONGEST_STEP : 0.5) / longest);
    for (; left-- > 0; length *= 0.3) {
      const step = direction.map((value) => value * length);
      const next = x.map((value, index) => value + step[index]!);
      const there = lossAt(next);
      if (!(there.value <= here.value + 1e-4 * length * rate)) continue;
      const change = there.gradient.map((value, index) => value - here.gradient[index]!);
      const product = dot(step, change);
      if (product > 1e-12) history = [{ step, change, product }, ...history.slice(0, MEMORY - 1)];
      stalled = here.value - there.value < tolerance ? stalled + 1 : 0;
      [x, here] = [next, there];
      break;
    }
  }
  return x;
}

/** The direction of descent, by the two-loop recursion. The history has the latest update first. */
function descent(gradient: Float64Array, history: readonly Update[]): Float64Array {
  const direction = gradient.map((value) => -value);
  const add = (vector: Float64Array, weight: number): void => {
    for (let index = 0; index < vector.length; index++) direction[index]! += weight * vector[index]!;
  };
  const weights = history.map(({ step, change, product }) => {
    const weight = dot(step, direction) / product;
    add(change, -weight);
    return weight;
  });
  const [latest] = history;
  if (latest) add(direction, latest.product / dot(latest.change, latest.change) - 1);
  for (let index = history.length - 1; index >= 0; index--) {
    const { step, change, product } = history[index]!;
    add(step, weights[index]! - dot(change, direction) / product);
  }
  return direction;
}
