import { covers, type Point } from './dominance';

/**
 * Positions from the most balanced point to the least: by the smallest worst dense rank over the
 * objectives, then the smallest sum of ranks, then the first. A weight multiplies its objective's ranks.
 */
export function minimaxOrder(points: readonly Point[], weights: readonly number[] = []): number[] {
  return balancesOf(points, weights).map(({ index }) => index);
}

function balancesOf(
  points: readonly Point[],
  weights: readonly number[],
): Record<'index' | 'worst' | 'sum', number>[] {
  const rankings = (points[0] ?? []).map((_, axis) => {
    const values = [...new Set(points.map((point) => point[axis]!))].sort((a, b) => a - b);
    return new Map(values.map((value, index) => [value, index + 1]));
  });
  return points
    .map((point, index) => {
      const ranks = point.map((value, axis) => rankings[axis]!.get(value)! * (weights[axis] ?? 1));
      return { index, worst: Math.max(...ranks), sum: ranks.reduce((sum, rank) => sum + rank, 0) };
    })
    .sort((a, b) => a.worst - b.worst || a.sum - b.sum || a.index - b.index);
}

/** The first in the minimax order, or null if there are no members. */
export function mostBalanced<Member extends { readonly point: Point }>(
  members: readonly Member[],
  weights?: readonly number[],
): Member | null {
  const points = members.map(({ point }) => point);
  return members[minimaxOrder(points, weights)[0] ?? -1] ?? null;
}

/** The most balanced member, and those that it comes before only because it is the first. */
export function equallyBalanced<Member extends { readonly point: Point }>(
  members: readonly Member[],
): Member[] {
  const balances = balancesOf(
    members.map(({ point }) => point),
    [],
  );
  const [first] = balances;
  return balances
    .filter(({ worst, sum }) => worst === first?.worst && sum === first.sum)
    .map(({ index }) => members[index]!);
}

/** The members that are at least as good as the reference point in every objective, or all of them if none is. */
export function preferReaching<Member extends { readonly point: Point }>(
  members: readonly Member[],
  reference: Point | null,
): readonly Member[] {
  const reaching = reference ? members.filter(({ point }) => covers(point, reference)) : [];
  return reaching.length > 0 ? reaching : members;
}
