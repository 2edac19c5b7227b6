import { refuseIf } from '../../../engine/refusal';
import type { ConfirmationPlan } from '../../../run/noise/confirmation';
import type { RunState } from '../../../run/state/state';
import { planFor } from './confirm';

/** The plan of a confirmation, whatever room the budget has. Throws a `RunRefused` if it can't be made. */
export function planWithoutBudget(state: RunState, asked: Partial<ConfirmationPlan>): ConfirmationPlan {
  return planFor({ ...state, settings: { ...state.settings, budget: null } }, asked);
}

/** The evaluations that a confirmation would reserve. One that has begun holds its own already. */
export function evaluationsToConfirm(state: RunState, asked: Partial<ConfirmationPlan>): number {
  if (!state.confirming) return 2 * planWithoutBudget(state, asked).pairs;
  const { candidate, comparedWith } = state.confirming;
  refuseIf(
    ((asked.candidate ?? candidate) !== candidate || (asked.comparedWith ?? comparedWith) !== comparedWith) &&
      `The confirmation of candidate ${candidate} against candidate ${comparedWith} must be finished first.`,
  );
  return 0;
}
