import type { Random } from '../../../../numeric/random';
import type { Point } from '../../../../pareto/dominance';

/** A part of the region that the front does not dominate. */
export interface Box {
  readonly low: Point;
  readonly high: Point;
  /** How many boxes like it this one stands for: 1, unless the region has been thinned. */
  readonly weight: number;
}

/** Exact regions grow exponentially with the objectives. */
const MOST_BOXES = 600;
/** In judging a box's size, its open sides end here: a little past the best scaled value, which is 0. */
const OPEN_END = -0.1;

/** Disjoint boxes that make up the region between `floor` and `reference` that no point covers. */
export function openRegion(front: readonly Point[], floor: Point, reference: Point, random: Random): Box[] {
  return front
    .toSorted((a, b) => a[0]! - b[0]!)
    .reduce((boxes, point) => without(boxes, point, random), [{ low: floor, high: reference, weight: 1 }]);
}

/** The region less what the point covers. Past a size it is a sample, with weights that keep it unbiased. */
export function without(boxes: readonly Box[], point: Point, random: Random): Box[] {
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
  return rest.length > MOST_BOXES ? thinned(rest, random) : rest;
}

/** Priority sampling (Duffield, Lund and Thorup): large boxes stay, and small ones stand in for each other. */
function thinned(boxes: readonly Box[], random: Random): Box[] {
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
