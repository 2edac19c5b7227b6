import { boundsOf, covers, type Point } from './dominance';
import { improvement, isInside } from './hypervolume';

export interface Progress {
  /** The hypervolume of the first point, of the first two, and so on. */
  readonly volumes: readonly number[];
  /** Whether the front was too large for its number of objectives, so that the volumes are sampled. */
  readonly estimated: boolean;
}

/** The exact volume takes exponential time in the objectives. These front sizes keep it to seconds. */
const LARGEST_EXACT_FRONT: Readonly<Record<number, number>> = {
  3: 3000,
  4: 1000,
  5: 400,
  6: 150,
  7: 80,
  8: 50,
};
const SAMPLES = 50_000;
const PRIMES = [2, 3, 5, 7, 11, 13, 17, 19];

/** How the hypervolume grows as the points arrive in order. */
export function progressOf(points: readonly Point[], reference: Point): Progress {
  const inside = points.map((point) => (isInside(point, reference) ? point : null));
  const { joined, largest } = arrivals(inside);
  const estimated = largest > (LARGEST_EXACT_FRONT[reference.length] ?? Infinity);
  const gainOf = estimated ? sampledGain(joined, reference) : exactGain(reference);
  let total = 0;
  const volumes = points.map((_, index) => {
    const point = joined.get(index);
    return point ? (total += gainOf(point)) : total;
  });
  return { volumes, estimated };
}

/** The points that were on the front when they arrived, by position, and the largest that front became. */
function arrivals(points: readonly (Point | null)[]): { joined: Map<number, Point>; largest: number } {
  const joined = new Map<number, Point>();
  let front: Point[] = [];
  let largest = 0;
  points.forEach((point, index) => {
    if (!point || front.some((member) => covers(member, point))) return;
    front = withMember(front, point);
    joined.set(index, point);
    largest = Math.max(largest, front.length);
  });
  return { joined, largest };
}

function withMember(front: readonly Point[], point: Point): Point[] {
  return [...front.filter((member) => !covers(point, member)), point];
}

function exactGain(reference: Point): (point: Point) => number {
  let front: Point[] = [];
  return (point) => {
    const gain = improvement(
      point,
      front,
      point.length === 2 ? cornerAbove(point, front, reference) : reference,
    );
    front = withMember(front, point);
    return gain;
  };
}

/** In two objectives a point adds nothing past its neighbours, so the rest of the front needs no sorting. */
function cornerAbove(
  [x = NaN, y = NaN]: Point,
  front: readonly Point[],
  [right = NaN, top = NaN]: Point,
): Point {
  for (const member of front) {
    if (member[1]! <= y) right = Math.min(right, member[0]!);
    if (member[0]! <= x) top = Math.min(top, member[1]!);
  }
  return [right, top];
}

function sampledGain(joined: ReadonlyMap<number, Point>, reference: Point): (point: Point) => number {
  const { low } = boundsOf([...joined.values()]);
  const box = low.reduce((product, value, axis) => product * (reference[axis]! - value), 1);
  let uncovered = Array.from({ length: SAMPLES }, (_, index) =>
    low.map(
      (value, axis) => value + (((index + 1) * Math.sqrt(PRIMES[axis]!)) % 1) * (reference[axis]! - value),
    ),
  );
  return (point) => {
    const before = uncovered.length;
    uncovered = uncovered.filter((probe) => !covers(point, probe));
    return (box * (before - uncovered.length)) / SAMPLES;
  };
}
