import { counted } from '../../../base/wording';
import type { RunState } from '../../../run/state/state';
import { paretoStateOf } from '../state/state';

/** Why the run is measuring candidates that have a result already, and how far it is. Null if it is not. */
export function describeRemeasuring(state: RunState): { headline: string; detail: string } | null {
  const { confirming, remeasurements, repeatability } = state;
  if (confirming) {
    const { candidate, comparedWith, pairs } = confirming;
    const total = 2 * pairs.length;
    const made = Math.max(0, total - remeasurements.length);
    return {
      headline: `Confirming candidate ${candidate} against candidate ${comparedWith}`,
      detail: `${made} of ${total} fresh measurements are made, of the two in turn.`,
    };
  }
  const [next] = remeasurements;
  if (!next) return null;
  if (repeatability === 'unknown' && paretoStateOf(state).checkedNoise)
    return {
      headline: 'Checking for noise',
      detail: `Candidate ${next.candidate} is measured a second time.`,
    };
  const { size } = new Set(remeasurements.map(({ candidate }) => candidate));
  return {
    headline: `Measuring ${size > 1 ? counted(size, 'candidate') : `candidate ${next.candidate}`} again`,
    detail: 'The noise leaves the front in doubt.',
  };
}
