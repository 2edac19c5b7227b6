import { factsOf } from '../../../problem/evaluators/kinds';
import { firstOutside, narrowed, type Narrowings } from '../../../problem/narrowing';
import type { Config, Problem } from '../../../problem/schema';
import { isPending, type Candidate } from '../../../run/candidate';
import { pendingIn } from '../../../run/state/candidates';
import { candidatesIn, lastRound } from '../../../run/state/generations';
import type { RunState } from '../../../run/state/state';
import { guidanceOf } from './state';

/** The parameters as far as the user's narrowings let proposers use them. */
export function spaceOf(state: RunState): Problem['parameters'] {
  return narrowed(state.problem.parameters, guidanceOf(state).narrowings);
}

/** The candidates that wait for the user's approval. The user's own configs need none. */
export function awaitingApproval(state: RunState): Candidate[] {
  const round = lastRound(state);
  const { approvedUpTo } = guidanceOf(state);
  if (approvedUpTo === null || !round || round.kind === 'user' || round.kind === 'seeds') return [];
  return candidatesIn(state, [round]).filter(
    (candidate) => candidate.id > approvedUpTo && isPending(candidate) && candidate.sameAs === null,
  );
}

/** The queued candidates on which nothing has been spent, so that dropping one loses nothing. */
function untouched(state: RunState): Candidate[] {
  // A measurement by hand goes on while the run is at rest, and its steps show that it has begun.
  const { byHand } = factsOf(state.problem.evaluator);
  return pendingIn(state).filter(
    ({ id, status, measurements }) =>
      status === 'queued' &&
      !measurements.some(Boolean) &&
      !state.requeued.has(id) &&
      !(byHand && state.curves.has(id)),
  );
}

/** The queued candidates that the narrowings rule out. The user's own stay, and so does one whose result another needs. */
export function queuedOutside(state: RunState, narrowings: Narrowings): Candidate[] {
  const isRuledOut = ({ author, config }: Candidate): boolean =>
    author !== 'user' && author !== 'seed' && firstOutside(config, narrowings) !== undefined;
  const needed = new Set(pendingIn(state).flatMap((one) => (isRuledOut(one) ? [] : (one.sameAs ?? one.id))));
  return untouched(state).filter(({ id, sameAs }) => sameAs === null && !needed.has(id));
}

/** The configs that the user added and can still withdraw, in the order in which they would be measured. */
export function withdrawable(
  state: RunState,
): { readonly config: Config; readonly parents: readonly number[] }[] {
  const round = lastRound(state);
  return [
    ...untouched(state).filter(({ author }) => author === 'user'),
    ...(round?.kind === 'user' ? round.proposals.slice(round.admitted + round.repeats.length) : []),
    ...guidanceOf(state).added,
  ];
}

export function outsideNarrowing(name: string): string {
  return `Its ${name} is outside what you narrowed it to.`;
}

export const WITHDRAWN_BY_USER = 'You withdrew it.';

/** The reason that a declined candidate shows for having been passed over. */
export const DECLINED = 'You declined it.';
