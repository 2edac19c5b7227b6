import { counted } from '../base/wording';
import { isStopped, isValid, wasMeasured } from '../run/candidate';
import type { RunState } from '../run/state/state';
import { reportsOf } from '../run/steps/state';

/** Fewer finished curves than this may all have ended early by chance. */
export const FEWEST_CURVES = 3;

/** What stopping early has saved, such as "12 candidates were stopped early, which saved 200 of 540 steps (37%)." */
export function describeSavings({ problem: { steps }, candidates, evaluations }: RunState): string | null {
  const stopped = candidates.filter(isStopped).filter(wasMeasured);
  if (!steps || stopped.length === 0) return null;
  const saved = stopped.reduce((sum, { stop }) => sum + Math.max(0, steps - stop.step), 0);
  const share = Math.round((100 * saved) / (steps * evaluations));
  const subject = `${counted(stopped.length, 'candidate')} ${stopped.length === 1 ? 'was' : 'were'}`;
  return `${subject} stopped early, which saved ${saved.toLocaleString('en-US')} of ${counted(steps * evaluations, 'step')} (${share}%).`;
}

/** The warning for a run whose evaluations finish without the reports that the rule needs. Otherwise null. */
export function describeMissingReports(state: RunState): string | null {
  const { problem, settings, candidates } = state;
  if (!problem.steps || !settings.earlyStopping) return null;
  const latest = candidates.findLast((one) => isValid(one) && wasMeasured(one));
  if (!latest) return null;
  const values = reportsOf(state, latest.id).at(-1)?.values;
  if (!values)
    return `The problem has steps, but candidate ${latest.id} reported none. An evaluation that does not report runs to its end.`;
  const lacking = problem.objectives.find(({ name }) => !Object.hasOwn(values, name));
  return lacking
    ? `The reports lack ${lacking.name}, so any evaluation could still reach the front, and none is stopped for its objectives. Report ${lacking.name} too, at least once and as early as it is known.`
    : describeShortCurves(state, problem.steps);
}

/** The warning for a problem whose steps are at least twice as many as any evaluation takes. Otherwise null. */
function describeShortCurves(state: RunState, steps: number): string | null {
  const ends = state.candidates.filter(isValid).flatMap(({ id }) => reportsOf(state, id).at(-1)?.step ?? []);
  const last = ends.reduce((most, end) => Math.max(most, end), 0);
  // One step short of the end may only mean that the result stands for the last report.
  if (ends.length < FEWEST_CURVES || 2 * last > steps || last + 1 >= steps) return null;
  return `The problem has ${steps} steps, but no finished evaluation reported beyond step ${last}. If that is their end, lower steps, since both the stopping rule and the count of saved steps rely on it.`;
}
