import type { Box } from './boxes';
import type { Ranking } from './surrogate/objective/ranking';
import type { Prediction } from './surrogate/posterior';
import { shortfalls, warped } from './surrogate/objective/warp';

/** How an objective's scaled values become those that are predicted: they are ranked, and then warped. */
export interface Transform {
  readonly ranking: Ranking;
  readonly bend: number;
}

/**
 * The expected gain in hypervolume, in scaled units. The objectives are independent, and each is an even mixture of
 * its predictions. The expected overlap with a box is a product over its sides, so the result is exact for the boxes.
 */
export function expectedImprovement(
  boxes: readonly Box[],
  transforms: readonly Transform[],
): (predictions: readonly (readonly Prediction[])[]) => number {
  const sides = transforms.map((transform, axis) => {
    const ends = boxes.flatMap(({ low, high }) => [low[axis]!, high[axis]!]);
    const levels = Float64Array.from(new Set([...transform.ranking.knots, ...ends])).sort();
    const indexes = new Map(Array.from(levels, (level, index) => [level, index]));
    return {
      reachOf: expectedReach(levels, transform),
      lows: Int32Array.from(boxes, (box) => indexes.get(box.low[axis]!)!),
      highs: Int32Array.from(boxes, (box) => indexes.get(box.high[axis]!)!),
    };
  });
  const weights = Float64Array.from(boxes, (box) => box.weight);
  const overlaps = new Float64Array(boxes.length);
  return (predictions) => {
    overlaps.set(weights);
    for (let axis = 0; axis < sides.length; axis++) {
      const { reachOf, lows, highs } = sides[axis]!;
      const reach = reachOf(predictions[axis]!);
      for (let box = 0; box < overlaps.length; box++)
        overlaps[box]! *= reach[highs[box]!]! - reach[lows[box]!]!;
    }
    let sum = 0;
    for (let box = 0; box < overlaps.length; box++) sum += overlaps[box]!;
    return Math.max(0, sum);
  };
}

/**
 * For each level, how much of the stretch from the first level up to it the objective is expected to cover. The
 * levels rise and include the ranking's knots, so the ranking is straight between any two of them.
 */
function expectedReach(
  levels: Float64Array,
  { ranking, bend }: Transform,
): (predictions: readonly Prediction[]) => Float64Array {
  const plain = levels.map((level) => ranking.ranked(level));
  const ranked = { plain, warped: plain.map((level) => warped(level, bend)) };
  const slopes = levels.map((level, at) => {
    const lower = Math.max(level - 1, levels[at - 1] ?? level);
    const rise = plain[at]! - ranking.ranked(lower);
    return rise > 0 ? (level - lower) / rise : 0;
  });
  const [below, reach] = [new Float64Array(levels.length), new Float64Array(levels.length)];
  return (predictions) => {
    reach.fill(0);
    for (const prediction of predictions) {
      shortfalls(prediction, bend, ranked, below);
      for (let at = 1; at < reach.length; at++) reach[at]! += below[at]! - below[at - 1]!;
    }
    for (let at = 1; at < reach.length; at++)
      reach[at] = reach[at - 1]! + (reach[at]! * slopes[at]!) / predictions.length;
    return reach;
  };
}
