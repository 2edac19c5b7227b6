import { isList } from '../../../base/json';
import { LIMITS } from '../../../base/limits';
import { counted } from '../../../base/wording';
import { refuseIf, RunRefused } from '../../../engine/refusal';
import { distinctBeliefs } from '../../../problem/beliefs';
import type { Recordable } from '../../../run/log/events';
import type { RunState } from '../../../run/state/state';
import type { ParetoEvent } from '../events';
import { describeBeliefFault, readBelief } from './read';
import { userBeliefs } from './stated';

/** The event that replaces the user's beliefs, or null if the run has these already. Throws a `RunRefused`. */
export function userBeliefsEvent(state: RunState, given: readonly unknown[]): Recordable<ParetoEvent> | null {
  refuseIf(!isList(given) && 'The beliefs must be a list.');
  refuseIf(
    given.length > LIMITS.beliefs && `A run takes at most ${counted(LIMITS.beliefs, 'belief')} of yours.`,
  );
  const earlier = userBeliefs(state);
  if (JSON.stringify(given) === JSON.stringify(earlier)) return null;
  const read = given.map((item, index) => {
    // A belief about a requirement that has been lifted lies dormant, and must not block a change to the others.
    const kept = earlier.find((belief) => JSON.stringify(belief) === JSON.stringify(item));
    if (kept) return kept;
    const one = readBelief(item, state.problem);
    if ('fault' in one) throw new RunRefused(`Belief ${index + 1} ${describeBeliefFault(one.fault)}`);
    return one.belief;
  });
  const beliefs = distinctBeliefs(read);
  return JSON.stringify(beliefs) === JSON.stringify(earlier)
    ? null
    : { type: 'beliefs-stated', by: 'user', beliefs, dropped: [] };
}
