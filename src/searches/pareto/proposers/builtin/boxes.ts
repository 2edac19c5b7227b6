import type { Random } from '../../../../numeric/random';
import type { Point } from '../../../../pareto/dominance';

/** A part of the region that the front does not dominate. */
export interface Box {
  readonly low: Point;
  readonly high: Point;
  /** The number of boxes that this one represents. It is 1 unless the region is a sample. */
  readonly weight: number;
}

/** The exact number of boxes grows exponentially with the objectives, so a larger region is sampled. */
const MOST_BOXES = 600;
/** An unbounded box is measured as if it ended here, a little past the best scaled value, which is 0. */
const OPEN_END = -0.1;

/** Disjoint boxes that make up the region between `floor` and `reference` that no point covers. */
export function undominatedRegion(
  front: readonly Point[],
  floor: Point,
  reference: Point,
  random: Random,
): Box[] {
  return front
    .toSorted((a, b) => a[0]! - b[0]!)
    .reduce(
      (boxes, point) => subtractPoint(boxes, point, random),
      [{ low: floor, high: reference, weight: 1 }],
    );
}

/** Removes what the point dominates. A region of too many boxes is replaced by an unbiased, weighted sample. */
export function subtractPoint(boxes: readonly Box[], point: Point, random: Random): Box[] {
  const rest: Box[] = [];
  for (const box of boxes) {
    if (!point.every((value, axis) => value < box.high[axis]!)) {
      rest.push(box);
      continue;
    }
    let { low } = box;
    point.forEach((value, axis) => {
      if (value <= low[axis]!) return;
      rest.push({ low, high: box.high.with(axis, value), weight: box.weight });
      low = low.with(axis, value);
    });
  }
  return rest.length > MOST_BOXES ? prioritySample(rest, random) : rest;
}

/** Priority sampling (Duffield, Lund and Thorup) keeps the large boxes, and gives more weight to a few small ones. */
function prioritySample(boxes: readonly Box[], random: Random): Box[] {
  const ranked = boxes
    .map((box) => {
      const size = box.high.reduce(
        (product, high, axis) => product * Math.max(1e-9, high - Math.max(OPEN_END, box.low[axis]!)),
        box.weight,
      );
      return { box, size, priority: size / (1 - random()) };
    })
    .sort((a, b) => b.priority - a.priority);
  const kept = (MOST_BOXES * 3) / 4;
  const threshold = ranked[kept]!.priority;
  return ranked
    .slice(0, kept)
    .map(({ box, size }) => ({ ...box, weight: box.weight * Math.max(1, threshold / size) }));
}
