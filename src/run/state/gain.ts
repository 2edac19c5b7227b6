import { frontOf, type Point } from '../../pareto/dominance';
import { improvement } from '../../pareto/hypervolume';

/** The hypervolume that one point added to a front, for any reference point. */
export type Gain = (reference: Point) => number;

/** With more, a point has so many neighbours that the volume may have to be sampled. */
const MOST_OBJECTIVES = 3;

/**
 * A member that is worse than the point in one objective alone walls in what the point adds. Only the few
 * members within those walls matter, so a reference that moves costs little however large the front is.
 */
export function gainOf(point: Point, front: readonly { readonly point: Point }[]): Gain | null {
  if (point.length > MOST_OBJECTIVES) return null;
  const walls = point.map(() => Infinity);
  for (const { point: other } of front) {
    let [worse, axis] = [0, 0];
    for (let each = 0; each < point.length; each++) {
      if ((other[each] ?? NaN) <= (point[each] ?? NaN)) continue;
      worse += 1;
      axis = each;
    }
    if (worse === 1) walls[axis] = Math.min(walls[axis] ?? NaN, other[axis] ?? NaN);
  }
  const shadows = front
    .filter((member) => isBelow(member.point, walls))
    .map((member) => member.point.map((value, axis) => Math.max(value, point[axis] ?? NaN)));
  const outline = frontOf(shadows).flatMap((index) => shadows.slice(index, index + 1));

  let last: { readonly corner: Point; readonly gain: number } | undefined;
  return (reference) => {
    const corner = walls.map((wall, axis) => Math.min(wall, reference[axis] ?? NaN));
    if (!last?.corner.every((value, axis) => value === corner[axis])) {
      last = { corner, gain: improvement(point, outline, corner) };
    }
    return last.gain;
  };
}

function isBelow(point: Point, walls: Point): boolean {
  for (let axis = 0; axis < point.length; axis++)
    if ((point[axis] ?? NaN) >= (walls[axis] ?? NaN)) return false;
  return true;
}
