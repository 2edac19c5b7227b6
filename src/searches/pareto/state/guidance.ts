import { narrowed } from '../../../problem/narrowing';
import type { Problem } from '../../../problem/schema';
import { isPending, type Candidate } from '../../../run/candidate';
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

/** The reason that a declined candidate shows for having been passed over. */
export const DECLINED = 'You declined it.';
