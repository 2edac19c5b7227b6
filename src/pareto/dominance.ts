/** One value per objective, each to be minimised. */
export type Point = readonly number[];

/** Whether `a` is no worse than `b` in every objective. */
export function covers(a: Point, b: Point): boolean {
  for (let axis = 0; axis < a.length; axis++) if (a[axis]! > b[axis]!) return false;
  return true;
}

/** Whether `a` is no worse than `b` in every objective, and better in one. */
export function dominates(a: Point, b: Point): boolean {
  return covers(a, b) && !covers(b, a);
}

/** The positions, ascending, of the points that no other dominates. Equal points count once, the first. */
export function frontOf(points: readonly Point[]): number[] {
  const order = points.map((_, index) => index).sort((a, b) => compare(points[a]!, points[b]!) || a - b);
  const front: number[] = [];
  for (const index of order) {
    const point = points[index]!;
    // In this order nothing later can cover an earlier point, and in two objectives only the last member can.
    const first = point.length <= 2 ? Math.max(0, front.length - 1) : 0;
    let covered = false;
    for (let member = front.length - 1; member >= first && !covered; member--) {
      covered = covers(points[front[member]!]!, point);
    }
    if (!covered) front.push(index);
  }
  return front.sort((a, b) => a - b);
}

/** The items whose points are on the front, in their own order. */
export function frontAmong<Item extends { readonly point: Point }>(items: readonly Item[]): Item[] {
  return frontOf(items.map(({ point }) => point)).map((index) => items[index]!);
}

function compare(a: Point, b: Point): number {
  for (let axis = 0; axis < a.length; axis++) if (a[axis] !== b[axis]) return a[axis]! - b[axis]!;
  return 0;
}

/** The lowest and highest value of each objective. */
export function boundsOf(points: readonly Point[]): { low: number[]; high: number[] } {
  const low = [...(points[0] ?? [])];
  const high = [...low];
  for (const point of points) {
    point.forEach((value, axis) => {
      low[axis] = Math.min(low[axis]!, value);
      high[axis] = Math.max(high[axis]!, value);
    });
  }
  return { low, high };
}
