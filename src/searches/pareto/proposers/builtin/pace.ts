import { faultsIn } from '../../../../problem/config';
import { factsOf } from '../../../../problem/evaluators/kinds';
import { isPending, type Candidate } from '../../../../run/candidate';
import type { RunState } from '../../../../run/state/state';
import { guidanceOf } from '../../state/state';
import type { ProposalRequest } from '../proposer';
import type { Axis } from './surrogate/encoding';

/** Whether a candidate says something about its place. One that is out of range has no place. */
export function isEvidence({ problem }: RunState, candidate: Candidate): boolean {
  if (candidate.status !== 'failed') return candidate.status !== 'dropped';
  return (
    candidate.failure.phase !== 'validate' || faultsIn(problem.parameters, candidate.config).length === 0
  );
}

/** How many more candidates are spread over the space before the surrogate is fitted. */
export function lackOfOpening(state: RunState, axes: readonly Axis[]): number {
  const size = Math.min(16, Math.max(7, axes.length + 2));
  let known = 0;
  for (const candidate of state.candidates)
    if (known < size && !isPending(candidate) && isEvidence(state, candidate)) known += 1;
  return size - known;
}

/** Early on, each result changes the model a lot. Later, larger batches lose little and overlap better. */
export function paceOf({ state, room }: ProposalRequest, axes: readonly Axis[]): number {
  // A person measures or approves a whole batch at one go, and says how large it is.
  if (factsOf(state.problem.evaluator).byHand || guidanceOf(state).approvedUpTo !== null)
    return state.settings.batchSize;
  const known = state.candidates.filter(({ status }) => status !== 'dropped').length;
  return (
    room ??
    Math.max(state.settings.minBatch ?? 1, lackOfOpening(state, axes) || Math.min(16, Math.floor(known / 12)))
  );
}
