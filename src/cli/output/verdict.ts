import { missingVerdict } from '../../analysis/verdicts';
import { seedConfirmation } from '../../run/noise/claim';
import { FEWEST_PAIRS, MOST_PAIRS } from '../../run/noise/confirmation';
import type { RunState } from '../../run/state/state';
import { WITH_FLAGS } from './advice';

/** What gets a noisy run a verdict, or a clearer one. Null if nothing would. */
export function howToGetVerdict(state: RunState, advice = WITH_FLAGS): string | null {
  if (state.problem.sealed) return null;
  const missing = missingVerdict(state);
  if (missing)
    return missing.pick === null
      ? `To do that, ${advice.raiseBudget}.`
      : `To get a verdict, ${advice.getVerdict}, which raises the budget as far as it needs.`;
  const last = seedConfirmation(state);
  if (!last?.moreMeasurements) return null;
  const pairs = Math.min(MOST_PAIRS, Math.max(FEWEST_PAIRS, Math.ceil(last.moreMeasurements / 2)));
  return `To make them, ${advice.confirm(last.candidate, last.comparedWith, pairs)}.`;
}
