import { preferReaching } from '../pareto/minimax';
import { givenReference } from '../problem/objectives';
import type { ValidCandidate } from '../run/candidate';
import { frontWith } from '../run/state/front';
import type { RunState } from '../run/state/state';
import { searchFor } from '../searches/table';

/** The best candidate, by the rule of the run's search. With nothing valid there is none. */
export function bestIn(state: RunState): ValidCandidate | null {
  return searchFor(state.problem).best(state);
}

/** A search's best can be off the front, if another candidate equals it in one objective and beats it in the rest. */
export function frontWithBest(state: RunState): readonly ValidCandidate[] {
  return frontWith(state.front, bestIn(state));
}

/** Whether the problem's reference point ruled some of these members out of being the best. */
export function referenceRulesOut({ problem }: RunState, members: readonly ValidCandidate[]): boolean {
  return preferReaching(members, givenReference(problem)).length < members.length;
}
