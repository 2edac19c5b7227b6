import type { Candidate, StoppedOutcome } from '../../run/candidate';
import type { Recordable } from '../../run/log/events';
import { candidateById } from '../../run/state/candidates';
import type { RunState } from '../../run/state/state';
import { isStoppable, reportsOf } from '../../run/steps/state';
import { namedCandidate, refuseIf } from '../refusal';
import { evidenceFor } from './evidence';
import { forecastOf, reasonToStop } from './rule';

/** A person's wish to stop a candidate's evaluation. */
export interface StopSteering {
  readonly type: 'stop-evaluation';
  readonly candidate: number;
}

export function stopRequestEvent(state: RunState, { candidate: id }: StopSteering): Recordable | null {
  refuseIf(!state.problem.steps && 'An evaluation can be stopped only in a problem with steps.');
  refuseIf(!isStoppable(namedCandidate(state, id)) && `Candidate ${id} has a result already.`);
  return state.stopRequests.has(id) ? null : { type: 'stop-requested', candidate: id };
}

/** The outcome that ends the candidate's evaluation as its curve stands, or null if it is to go on. */
export function stopFor(state: RunState, id: number): StoppedOutcome | null {
  const candidate = candidateById(state, id);
  if (!candidate || !isStoppable(candidate)) return null;
  const { problem, stopRequests } = state;
  const curve = state.curves.get(id);
  const reports = curve && candidate.measurements[curve.measurement] === null ? reportsOf(state, id) : [];
  const step = reports.at(-1)?.step ?? 0;
  const requested = stopRequests.has(id);
  if (!requested && (!isUpToRule(state, candidate) || step >= (problem.steps ?? 0))) return null;
  const evidence = evidenceFor(state, candidate);
  const reason = requested ? null : reasonToStop(problem, reports, evidence);
  if (!requested && !reason) return null;
  return { status: 'stopped', step, reason, forecast: forecastOf(problem, reports, evidence) };
}

/** What a person asked for is measured in full: a seed, an added config, and a candidate that was queued again. */
function isUpToRule({ settings, requeued }: RunState, { id, author, measurements }: Candidate): boolean {
  const isAskedFor = author === 'seed' || author === 'user' || requeued.has(id);
  return settings.earlyStopping && !isAskedFor && measurements.every((one) => one === null);
}
