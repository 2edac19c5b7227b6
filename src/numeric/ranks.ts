import { cumulative } from './gaussian';
import { sum } from './paired';
import { centredRanks } from './statistics';

/** Up to this many values in all, the test is exact. Beyond that it uses a normal approximation. */
const MOST_EXACT = 40;

/** The two-sided p-value of the Mann-Whitney test, which asks whether two samples are from one population. */
export function mannWhitneyP(ours: readonly number[], theirs: readonly number[]): number {
  const ranks = Array.from(centredRanks([...ours, ...theirs]), (rank) => 2 * rank);
  const total = ranks.length;
  const seen = Math.abs(sum(ranks.slice(0, ours.length)));
  if (seen === 0) return 1;
  if (total > MOST_EXACT) {
    const squares = sum(ranks.map((rank) => rank * rank));
    const variance = ((ours.length * theirs.length) / (total * (total - 1))) * squares;
    return 2 * cumulative(-seen / Math.sqrt(variance));
  }
  // `ways[n]` maps each sum to the number of ways in which n of the ranks add up to it.
  const ways = Array.from({ length: ours.length + 1 }, (_, taken) => new Map(taken === 0 ? [[0, 1]] : []));
  for (const rank of ranks) {
    for (let taken = ours.length; taken > 0; taken--) {
      for (const [rankSum, count] of ways[taken - 1]!)
        ways[taken]!.set(rankSum + rank, (ways[taken]!.get(rankSum + rank) ?? 0) + count);
    }
  }
  const waysFrom = (least: number): number =>
    sum([...ways.at(-1)!].map(([rankSum, count]) => (Math.abs(rankSum) >= least ? count : 0)));
  return waysFrom(seen) / waysFrom(0);
}
