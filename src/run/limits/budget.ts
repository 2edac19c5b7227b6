import { LIMITS } from '../../base/limits';
import { counted } from '../../base/wording';
import type { RunState } from '../state/state';
import { RunStop } from './stop';

/** The evaluations that the budget still has room for. An evaluation counts from the moment it is reserved. */
export function roomInBudget({ settings, reservedEvaluations }: RunState): number {
  return (settings.budget ?? Infinity) - reservedEvaluations;
}

/** Whether the budget has room for all the measurements of one more candidate, beside those that are held back. */
export function affordsCandidate(state: RunState, heldBack = 0): boolean {
  return roomInBudget(state) - heldBack >= (state.problem.evaluator.repeats ?? 1);
}

/** The stop for a budget without room for another candidate, or null. */
export function budgetSpent(state: RunState, heldBack = 0): RunStop | null {
  if (affordsCandidate(state, heldBack)) return null;
  const budget = counted(state.settings.budget ?? 0, 'evaluation');
  return new RunStop('budget', `The budget of ${budget} is spent.`);
}

/** The stop for a run that holds as many candidates as any run may, or null. */
export function tooManyCandidates({ candidates }: RunState): RunStop | null {
  if (candidates.length < LIMITS.candidates) return null;
  return new RunStop(
    'candidates',
    `The run has reached the limit of ${counted(LIMITS.candidates, 'candidate')}.`,
  );
}

/** The change to the settings that makes room for evaluations that a person asked for. It is empty if they fit. */
export function budgetFor(state: RunState, evaluations: number): { budget?: number } {
  const fits = evaluations === 0 || evaluations <= roomInBudget(state);
  return fits ? {} : { budget: state.reservedEvaluations + evaluations };
}
