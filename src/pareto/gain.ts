import { frontOf, type Point } from './dominance';
import { improvement, isInside } from './hypervolume';

/** The hypervolume that one point added to a front, for any reference point. */
export type Gain = (reference: Point) => number;

/** With more objectives, a point has so many neighbours that the volume may have to be sampled. */
const MOST_OBJECTIVES = 3;

/**
 * A member that is worse than the point in one objective alone bounds what the point adds in that objective.
 * Only the few members within those bounds matter, so a reference point that moves costs little.
 */
export function gainOf(point: Point, front: readonly { readonly point: Point }[]): Gain | null {
  if (point.length > MOST_OBJECTIVES) return null;
  const bounds = point.map(() => Infinity);
  for (const { point: other } of front) {
    let worseCount = 0;
    let worse = 0;
    for (let axis = 0; axis < point.length; axis++) {
      if (other[axis]! <= point[axis]!) continue;
      worseCount += 1;
      worse = axis;
    }
    if (worseCount === 1) bounds[worse] = Math.min(bounds[worse]!, other[worse]!);
  }
  const overlaps = front
    .filter((member) => isInside(member.point, bounds))
    .map((member) => member.point.map((value, axis) => Math.max(value, point[axis]!)));
  const outline = frontOf(overlaps).map((index) => overlaps[index]!);

  let last: { readonly corner: Point; readonly gain: number } | undefined;
  return (reference) => {
    const corner = bounds.map((bound, axis) => Math.min(bound, reference[axis]!));
    if (!last?.corner.every((value, axis) => value === corner[axis])) {
      last = { corner, gain: improvement(point, outline, corner) };
    }
    return last.gain;
  };
}
