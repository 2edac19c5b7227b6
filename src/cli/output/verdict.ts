import { missingVerdict } from '../../analysis/verdicts';
import { seedConfirmation } from '../../run/noise/claim';
import { FEWEST_PAIRS, MOST_PAIRS } from '../../run/noise/confirmation';
import type { RunState } from '../../run/state/state';

/** The flags that get a noisy run a verdict, or a clearer one. Null if none would. */
export function howToGetVerdict(state: RunState): string | null {
  if (state.problem.sealed) return null;
  const missing = missingVerdict(state);
  if (missing)
    return missing.pick === null
      ? 'To do that, resume the log with a higher --budget.'
      : 'To get a verdict, resume the log with --test, which raises the budget as far as it needs.';
  const last = seedConfirmation(state);
  if (!last?.moreMeasurements) return null;
  const pairs = Math.min(MOST_PAIRS, Math.max(FEWEST_PAIRS, Math.ceil(last.moreMeasurements / 2)));
  return `To make them, resume the log with --confirm ${last.candidate},${last.comparedWith} --pairs ${pairs}.`;
}
