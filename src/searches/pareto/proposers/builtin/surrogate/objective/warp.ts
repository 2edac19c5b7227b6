import { exp, log } from '../../../../../../numeric/elementary';
import { cumulative, density } from '../../../../../../numeric/gaussian';
import type { Prediction } from '../posterior';

/**
 * An objective is modelled as log(1 + bend · y) / bend, with y from 0 (the best so far) to 1 (the worst). A
 * positive bend compresses a tail of bad values, and a negative one a tail of good values.
 */

const STRAIGHT = 1e-6;
/** Further than this many deviations from the mean, a normal tail counts as empty. */
const TAIL_END = 7;

/** Past the end of the warp's range, the result is infinite. */
export function warped(y: number, bend: number): number {
  return Math.abs(bend) < STRAIGHT ? y : log(Math.max(0, 1 + bend * y)) / bend;
}

export function unwarped(z: number, bend: number): number {
  return Math.abs(bend) < STRAIGHT ? z : (exp(bend * z) - 1) / bend;
}

/** The derivative of `warped` in the bend. */
export function warpSlope(y: number, bend: number): number {
  return Math.abs(bend) < 1e-4 ? -0.5 * y * y : (y / (1 + bend * y) - warped(y, bend)) / bend;
}

/** Levels of an objective, and the same levels warped. */
export interface Levels {
  readonly plain: Float64Array;
  readonly warped: Float64Array;
}

/** Writes how far the objective is expected to fall below each level, given a prediction of its warped value. */
export function shortfalls(prediction: Prediction, bend: number, levels: Levels, into: Float64Array): void {
  const { mean, deviation } = prediction;
  const spread = bend * deviation;
  const straight = Math.abs(spread) < STRAIGHT;
  const growth = exp(Math.min(50, bend * mean + 0.5 * spread * spread));
  const expected = straight ? unwarped(mean, bend) : (growth - 1) / bend;
  for (let index = 0; index < levels.plain.length; index++) {
    const level = levels.plain[index]!;
    const z = (levels.warped[index]! - mean) / deviation;
    if (z < -TAIL_END) into[index] = 0;
    else if (z > TAIL_END + Math.abs(spread)) into[index] = level - expected;
    else if (straight) into[index] = growth * deviation * (z * cumulative(z) + density(z));
    else into[index] = ((1 + bend * level) * cumulative(z) - growth * cumulative(z - spread)) / bend;
  }
}
