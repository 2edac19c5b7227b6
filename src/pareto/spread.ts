import { boundsOf, type Point } from './dominance';

/** The positions of up to `count` points spread along a front: the extremes, then the largest gaps. */
export function spreadAlong(front: readonly Point[], count: number): number[] {
  const { low, high } = boundsOf(front);
  const scaled = front.map((point) =>
    point.map((value, axis) => (value - low[axis]!) / (high[axis]! - low[axis]! || 1)),
  );
  // An objective that is the same everywhere has no extreme.
  const extremes = low.flatMap((best, axis) =>
    best === high[axis] ? [] : front.findIndex((point) => point[axis] === best),
  );
  const chosen = [...new Set(extremes)].slice(0, count);
  while (chosen.length < Math.min(count, front.length)) {
    const gaps = scaled.map((point, index) =>
      chosen.includes(index)
        ? -1
        : Math.min(...chosen.map((other) => squaredDistance(point, scaled[other]!))),
    );
    chosen.push(gaps.reduce((widest, gap, index) => (gap > gaps[widest]! ? index : widest), 0));
  }
  return chosen;
}

function squaredDistance(a: Point, b: Point): number {
  return a.reduce((sum, value, axis) => sum + (value - b[axis]!) * (value - b[axis]!), 0);
}
