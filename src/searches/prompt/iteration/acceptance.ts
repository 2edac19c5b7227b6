import { mean, sum } from '../../../numeric/paired';
import type { Judgement } from '../state/records';
import { isBetter, resultOn, scoreOn, type Evolution, type Iteration } from '../state/state';

/** A reflection's child must be strictly better than its parent, and a merge no worse than either parent. */
export function compareWithParents(
  evolution: Evolution,
  { kind, parents, rows }: Iteration,
  child: number,
): Judgement {
  const totalOf = (id: number): number => sum(rows.map((row) => scoreOn(evolution, id, row) ?? NaN));
  const [total, parentTotals] = [totalOf(child), parents.map(totalOf)];
  const wins = parentTotals.every((other) =>
    kind === 'reflection' ? isBetter(evolution, total, other) : !isBetter(evolution, other, total),
  );
  const cost = mean(rows.flatMap((row) => resultOn(evolution, child, row)?.costUsd ?? []));
  return wins && cost > (evolution.problem.maxCostPerRow ?? Infinity)
    ? { accepted: false, total, parentTotals, overCost: cost }
    : { accepted: wins, total, parentTotals };
}
