import { mean, sum } from '../../../numeric/paired';
import { scoreOf } from '../problem/problem';
import type { Judgement } from '../state/records';
import { exceeds, meritOf, resultOn, scoreOn, type Evolution, type Iteration } from '../state/state';

/** A reflection's child must be strictly better than its parent, and a merge no worse than either of its own. */
export function judge(evolution: Evolution, { kind, parents, rows }: Iteration, child: number): Judgement {
  const { problem } = evolution;
  const merit = (total: number): number => meritOf(scoreOf(problem), total);
  const totalOf = (id: number): number => sum(rows.map((row) => scoreOn(evolution, id, row) ?? NaN));
  const [total, parentTotals] = [totalOf(child), parents.map(totalOf)];
  const wins = parentTotals.every((other) =>
    kind === 'reflection' ? exceeds(merit(total), merit(other)) : !exceeds(merit(other), merit(total)),
  );
  const cost = mean(rows.flatMap((row) => resultOn(evolution, child, row)?.costUsd ?? []));
  return wins && cost > (problem.maxCostPerRow ?? Infinity)
    ? { accepted: false, total, parentTotals, overCost: cost }
    : { accepted: wins, total, parentTotals };
}
