import { faultsIn } from '../../../../problem/config';
import { factsOf } from '../../../../problem/evaluators/kinds';
import { isPending, type Candidate } from '../../../../run/candidate';
import { USUAL_BATCH } from '../../../../run/settings/table';
import type { RunState } from '../../../../run/state/state';
import { roomBeforeFirstTest } from '../../beliefs/prior';
import { guidanceOf } from '../../state/state';
import type { ProposalRequest } from '../proposer';
import { isDiscrete, type Axis } from './surrogate/encoding';
import { isWholeLesson } from './surrogate/objective/lessons';
import { untriedChoices } from './untried';

/** The opening takes up to this many more candidates while a choice is untried. A constraint may rule that choice out. */
const FOR_UNTRIED = 4;
/** An evaluation in steps is judged by earlier rounds, so the opening has a round of its own for its first few. */
const FIRST_IN_FULL = 4;

/** Whether a candidate shows something about a place inside the problem. One that was dropped does not. */
export function isInformative({ problem }: RunState, candidate: Candidate): boolean {
  if (candidate.status === 'excluded' || candidate.outside !== undefined) return false;
  if (candidate.status !== 'failed') return candidate.status !== 'dropped';
  return (
    candidate.failure.phase !== 'validate' || faultsIn(problem.parameters, candidate.config).length === 0
  );
}

/** How many more candidates are spread over the space before the surrogate is fitted. */
export function openingLeft(state: RunState, axes: readonly Axis[]): number {
  // The surrogate needs fewer results to begin with a discrete parameter, since it has no shape to learn.
  const demand = axes.reduce((sum, axis) => sum + (isDiscrete(axis) ? 1 / 3 : 1), 2);
  const size = Math.min(16, Math.max(7, Math.round(demand)));
  let known = 0;
  for (const candidate of state.candidates) {
    if (known >= size + FOR_UNTRIED || isPending(candidate)) continue;
    if (isInformative(state, candidate) || isWholeLesson(state, axes, candidate)) known += 1;
  }
  if (known < size) return size - known;
  return Number(known < size + FOR_UNTRIED && untriedChoices(state, axes).flat().length > 0);
}

/**
 * How many candidates a round proposes. The first 60 come one at a time, since each result changes the surrogate a lot.
 * Later rounds are larger, which loses little and lets more evaluations run at once.
 */
export function roundSize({ state, room }: ProposalRequest, axes: readonly Axis[]): number {
  // A person measures or approves a whole batch at once, so the batch size that they set applies.
  if (factsOf(state.problem.evaluator).byHand || guidanceOf(state).approvedUpTo !== null)
    return state.settings.batchSize ?? USUAL_BATCH;
  const known = state.candidates.filter(({ status }) => status !== 'dropped').length;
  const unstoppable = state.problem.steps && state.settings.earlyStopping ? FIRST_IN_FULL - known : 0;
  const opening = Math.min(
    openingLeft(state, axes),
    roomBeforeFirstTest(state),
    unstoppable > 0 ? unstoppable : Infinity,
  );
  return room ?? Math.max(state.settings.minBatch, opening || Math.min(16, Math.floor(known / 12) - 3));
}
