import type { Box } from './boxes';
import type { Prediction } from './surrogate/posterior';
import { shortfalls, warped } from './surrogate/warp';

/**
 * The expected gain in hypervolume, in unwarped units, given independent predictions of the warped objectives.
 * The expected overlap with a box is a product over its sides, so the result is exact for the boxes.
 */
export function expectedImprovement(
  boxes: readonly Box[],
  bends: readonly number[],
): (predictions: readonly Prediction[]) => number {
  const sides = bends.map((bend, axis) => {
    const plain = Float64Array.from(new Set(boxes.flatMap(({ low, high }) => [low[axis]!, high[axis]!])));
    const indexes = new Map(Array.from(plain, (level, index) => [level, index]));
    return {
      levels: { plain, warped: plain.map((level) => warped(level, bend)) },
      lows: Int32Array.from(boxes, (box) => indexes.get(box.low[axis]!)!),
      highs: Int32Array.from(boxes, (box) => indexes.get(box.high[axis]!)!),
      below: new Float64Array(plain.length),
    };
  });
  const weights = Float64Array.from(boxes, (box) => box.weight);
  const overlaps = new Float64Array(boxes.length);
  return (predictions) => {
    overlaps.set(weights);
    for (let axis = 0; axis < sides.length; axis++) {
      const { levels, lows, highs, below } = sides[axis]!;
      shortfalls(predictions[axis]!, bends[axis]!, levels, below);
      for (let box = 0; box < overlaps.length; box++)
        overlaps[box]! *= below[highs[box]!]! - below[lows[box]!]!;
    }
    let sum = 0;
    for (let box = 0; box < overlaps.length; box++) sum += overlaps[box]!;
    return Math.max(0, sum);
  };
}
