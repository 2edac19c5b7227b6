import { LIMITS } from '../../../base/limits';
import { beliefKey, distinctBeliefs, type Belief } from '../../../problem/beliefs';
import type { Draft } from '../../../run/state/draft';
import type { RunState } from '../../../run/state/state';
import type { ParetoEventOf } from '../events';
import { paretoDraftOf, paretoStateOf } from '../state/state';

export type Believer = ParetoEventOf<'beliefs-stated'>['by'];

/** The user's beliefs, which are those of the problem until the user changes them. */
export function userBeliefs(state: RunState): readonly Belief[] {
  return paretoStateOf(state).beliefs.user ?? distinctBeliefs(state.problem.beliefs ?? []);
}

/**
 * A list replaces its author's earlier one. No status or weight is stored: both are computed from all results,
 * so a refuted belief that is stated again is refuted at once.
 */
export function stateBeliefs(draft: Draft, { by, beliefs, dropped }: ParetoEventOf<'beliefs-stated'>): void {
  const pareto = paretoDraftOf(draft);
  const { model, former } = pareto.beliefs;
  const keys = new Set(beliefs.map(beliefKey));
  const givenUp = [...former, ...model].filter((belief) => !keys.has(beliefKey(belief)));
  pareto.beliefs =
    by === 'user'
      ? { ...pareto.beliefs, user: beliefs }
      : { ...pareto.beliefs, model: beliefs, former: givenUp.slice(-LIMITS.beliefs), dropped };
}
