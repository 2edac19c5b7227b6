import { bisect } from '../../base/bisect';
import { setupOf } from '../candidate';
import type { CommonEventOf } from '../log/events';
import { candidateById } from '../state/candidates';
import type { Draft } from '../state/draft';

/** What the events of an evaluation in steps do to the state. */
export const STEP_HANDLERS = {
  'step-reported': addReport,
  'stop-requested'(draft: Draft, { candidate }: CommonEventOf<'stop-requested'>): void {
    // The evaluation may have ended while the request was on its way to the log.
    if (candidateById(draft, candidate)?.measurements.includes(null)) draft.stopRequests.add(candidate);
  },
};

/** A step that was reported before means that the evaluation began again, so the later reports are forgotten. */
function addReport(draft: Draft, event: CommonEventOf<'step-reported'>): void {
  const { candidate: id, measurement, step, values } = event;
  const { measurements = [] } = candidateById(draft, id) ?? {};
  if (measurements[measurement] !== null)
    throw new Error(`Candidate ${id} does not await measurement ${measurement}.`);
  const curve = draft.curves.get(id);
  const outcome = curve && measurements[curve.measurement];
  if (outcome?.status === 'valid' && setupOf(outcome) === draft.setup) return;
  // Two measurements of a candidate may run at once, and the curve stays with the first that reported.
  if (outcome === null && curve?.measurement !== measurement) return;
  const reports = curve?.measurement === measurement ? curve.reports : [];
  const earlier = reports.slice(
    0,
    bisect(reports, (report) => report.step < step),
  );
  const latest = reports[earlier.length]?.step === step && earlier.length === reports.length - 1;
  earlier.push({ step, values: { ...(latest ? reports : earlier).at(-1)?.values, ...values } });
  draft.curves.set(id, { measurement, reports: earlier });
}

/** A measurement that begins again, as after a pause, begins a new curve. */
export function restartCurve(draft: Draft, id: number, measurement: number): void {
  if (draft.curves.get(id)?.measurement === measurement) draft.curves.delete(id);
}
