import { rowsWon } from '../../../searches/prompt/iteration/merge';
import { validatedAncestorOf } from '../../../searches/prompt/iteration/validate';
import { idsOf, promptById, resultOn, type Evolution } from '../../../searches/prompt/state/state';

export interface Comparison {
  readonly where: 'training' | 'validation';
  readonly against: number;
  readonly compared: number;
  readonly fixed: readonly string[];
  readonly broken: readonly string[];
}

/**
 * The rows that a candidate fixed and broke. Its minibatch is compared with its parent, and its validation rows
 * with the latest ancestor that was scored on all of them.
 */
export function comparisonsOf(evolution: Evolution, id: number): Comparison[] {
  const { parents, iteration } = promptById(evolution, id);
  const [parent] = parents;
  if (parent === undefined) return [];
  const { kind, rows = [] } = evolution.iterations[iteration] ?? {};
  const compare = (where: Comparison['where'], against: number, among: readonly string[]): Comparison => ({
    where,
    against,
    compared: among.filter((row) => resultOn(evolution, id, row) && resultOn(evolution, against, row)).length,
    fixed: rowsWon(evolution, id, against, among),
    broken: rowsWon(evolution, against, id, among),
  });
  const ancestor = promptById(evolution, parent).score === null ? validatedAncestorOf(evolution, id) : parent;
  return [
    compare('training', parent, kind === 'reflection' ? rows : []),
    compare('validation', ancestor, idsOf(evolution.problem, 'validation')),
  ].filter(({ compared }) => compared > 0);
}
