import { boundsOf, covers, frontOf, type Point } from './dominance';

/** The exact volume between the points and the reference. Points at or past the reference add nothing. */
export function hypervolume(points: readonly Point[], reference: Point): number {
  const inside = points.filter((point) => isInside(point, reference));
  return volume(inside, reference, reference.length);
}

/** The volume that `point` adds to that of `others`. */
export function improvement(point: Point, others: readonly Point[], reference: Point): number {
  if (!isInside(point, reference)) return 0;
  const inside = others.filter((other) => isInside(other, reference));
  return exclusive(point, inside, reference, reference.length);
}

export function isInside(point: Point, reference: Point): boolean {
  return point.every((value, axis) => value < reference[axis]!);
}

/** A tenth of each objective's range past its worst value, so that every extreme adds something. */
export function deriveReference(points: readonly Point[]): Point {
  const { low, high } = boundsOf(points);
  return high.map((worst, axis) => {
    const range = worst - low[axis]!;
    const margin = range > Math.abs(worst) * 1e-12 ? range : Math.abs(worst) || 1;
    return Math.min(Number.MAX_VALUE, worst + margin / 10);
  });
}

/** Slices along the last axis, and sums what each point adds to the slices (While, Bradstreet and Barone). */
function volume(points: readonly Point[], reference: Point, axes: number): number {
  if (points.length === 0) return 0;
  if (axes === 1) return reference[0]! - points.reduce((low, point) => Math.min(low, point[0]!), Infinity);
  if (axes === 2) return area(points, reference);
  const last = axes - 1;
  let section: Point[] = [];
  let total = 0;
  for (const point of points.toSorted((a, b) => a[last]! - b[last]!)) {
    const base = point.slice(0, last);
    if (section.some((other) => covers(other, base))) continue;
    total += (reference[last]! - point[last]!) * exclusive(base, section, reference, last);
    section = section.filter((other) => !covers(base, other));
    section.push(base);
  }
  return total;
}

function exclusive(point: Point, others: readonly Point[], reference: Point, axes: number): number {
  if (others.some((other) => covers(other, point))) return 0;
  const box = point.reduce((product, value, axis) => product * (reference[axis]! - value), 1);
  // An evaluator may give the largest number as a penalty, and one infinity less another is NaN.
  if (box === Infinity) return box;
  const overlaps = others.map((other) => point.map((value, axis) => Math.max(value, other[axis]!)));
  const outline = axes > 2 ? frontOf(overlaps).map((index) => overlaps[index]!) : overlaps;
  return Math.max(0, box - volume(outline, reference, axes));
}

function area(points: readonly Point[], reference: Point): number {
  let ceiling = reference[1]!;
  let total = 0;
  for (const point of points.toSorted((a, b) => a[0]! - b[0]!)) {
    if (point[1]! >= ceiling) continue;
    total += (reference[0]! - point[0]!) * (ceiling - point[1]!);
    ceiling = point[1]!;
  }
  return total;
}
