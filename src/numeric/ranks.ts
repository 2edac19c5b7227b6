import { cumulative } from './gaussian';
import { centredRanks } from './statistics';

/** Up to this many values in all, every way of dealing them out is counted. */
const MOST_EXACT = 40;

/** The two-sided chance that two samples of one population differ as much in their ranks (Mann and Whitney). */
export function chanceOfRanks(ours: readonly number[], theirs: readonly number[]): number {
  const ranks = Array.from(centredRanks([...ours, ...theirs]), (rank) => 2 * rank);
  const total = ranks.length;
  const seen = Math.abs(ranks.slice(0, ours.length).reduce((sum, rank) => sum + rank, 0));
  if (seen === 0) return 1;
  if (total > MOST_EXACT) {
    const variance =
      ((ours.length * theirs.length) / (total * (total - 1))) *
      ranks.reduce((sum, rank) => sum + rank * rank, 0);
    return 2 * cumulative(-seen / Math.sqrt(variance));
  }
  // By the number of ranks taken: how many ways give each sum.
  const ways = Array.from({ length: ours.length + 1 }, (_, taken) => new Map(taken === 0 ? [[0, 1]] : []));
  for (const rank of ranks) {
    for (let taken = ours.length; taken > 0; taken--) {
      for (const [sum, count] of ways[taken - 1]!)
        ways[taken]!.set(sum + rank, (ways[taken]!.get(sum + rank) ?? 0) + count);
    }
  }
  const count = (least: number): number =>
    [...ways.at(-1)!].reduce((all, [sum, more]) => all + (Math.abs(sum) >= least ? more : 0), 0);
  return count(seen) / count(0);
}
