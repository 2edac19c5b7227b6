import type { Call } from '../../../run/state/calls';
import type { RunState } from '../../../run/state/state';
import { rowsWon } from '../../../searches/prompt/iteration/merge';
import { rewriteKey } from '../../../searches/prompt/iteration/rewrite';
import { anchorOf } from '../../../searches/prompt/iteration/validate';
import { componentsIn } from '../../../searches/prompt/problem/problem';
import { readRewrite } from '../../../searches/prompt/reflection/reply';
import { configOf } from '../../../searches/prompt/scoring/rows';
import {
  idsOf,
  promptById,
  resultOn,
  type Evolution,
  type Iteration,
} from '../../../searches/prompt/state/state';

export interface Reflection {
  readonly component: string;
  readonly call: Call;
  /** What the model said beside the new text. */
  readonly remarks: string;
}

export function reflectionsOf(state: RunState, iteration: Iteration): Reflection[] {
  return iteration.components.flatMap((component) => {
    const call = state.calls[(state.callsByKey.get(rewriteKey(iteration, component)) ?? 0) - 1];
    if (!call?.reply) return [];
    const read = readRewrite(
      call.reply,
      iteration.parents.map((id) => componentsIn(configOf(state, id))[component] ?? ''),
    );
    return { component, call, remarks: 'remarks' in read ? read.remarks : '' };
  });
}

export interface Comparison {
  readonly where: 'training' | 'validation';
  readonly against: number;
  readonly compared: number;
  readonly fixed: readonly string[];
  readonly broken: readonly string[];
}

/** Its minibatch against its parent, and its validation rows against the latest ancestor that has them all. */
export function comparisonsOf(evolution: Evolution, id: number): Comparison[] {
  const {
    parents: [parent],
    iteration,
  } = promptById(evolution, id);
  if (parent === undefined) return [];
  const { kind, rows = [] } = evolution.iterations[iteration] ?? {};
  const compare = (where: Comparison['where'], against: number, among: readonly string[]): Comparison => ({
    ...{
      where,
      against,
      compared: among.filter((row) => resultOn(evolution, id, row) && resultOn(evolution, against, row))
        .length,
    },
    fixed: rowsWon(evolution, id, against, among),
    broken: rowsWon(evolution, against, id, among),
  });
  return [
    compare('training', parent, kind === 'reflection' ? rows : []),
    compare(
      'validation',
      promptById(evolution, parent).score === null ? anchorOf(evolution, id) : parent,
      idsOf(evolution.problem, 'validation'),
    ),
  ].filter(({ compared }) => compared > 0);
}
