import { counted } from '../../base/wording';
import { RunRefused } from '../../engine/refusal';
import { budgetFor } from '../../run/limits/budget';
import type { ConfirmationPlan } from '../../run/noise/confirmation';
import type { RunState } from '../../run/state/state';
import { evaluationsToConfirm } from '../../searches/pareto/noise/cost';
import { confirmCandidate } from '../session/commands';

export interface Offer {
  /** What the confirmation costs, or why it can't be made. */
  readonly note: string;
  /** Starts the confirmation. Null if it can't be made. */
  readonly accept: (() => void) | null;
}

export function offerFor(state: RunState, asked: Partial<ConfirmationPlan>): Offer {
  if (state.problem.sealed) return { note: state.problem.sealed, accept: null };
  if (!state.stop) return { note: 'Pause the run first.', accept: null };
  try {
    const cost = evaluationsToConfirm(state, asked);
    const changes = budgetFor(state, cost);
    const note = changes.budget
      ? `Raises the budget from ${state.settings.budget} to ${changes.budget}`
      : `Costs ${counted(cost, 'evaluation')}`;
    return { note, accept: () => confirmCandidate(state.id, asked, changes) };
  } catch (error) {
    if (error instanceof RunRefused) return { note: error.message, accept: null };
    throw error;
  }
}
