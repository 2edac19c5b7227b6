import { own } from '../base/json';
import { listOf } from '../base/wording';
import { readReport } from '../evaluators/report';
import { readResult } from '../evaluators/result';
import { factsOf } from '../problem/evaluators/kinds';
import { requiredMetrics } from '../problem/requirements';
import { openMeasurements, type Candidate } from '../run/candidate';
import type { Recordable } from '../run/log/events';
import { candidateById } from '../run/state/candidates';
import type { RunState } from '../run/state/state';
import { namedCandidate, refuseIf, RunRefused } from './refusal';
import { stopFor } from './steps/stopping';

/** One measurement that a person made. */
export interface Entry {
  readonly candidate: number;
  /** Which of its measurements this is, from 0. Without it, it is the first that is open. */
  readonly measurement?: number;
  /** As any evaluator gives it: the objectives, or an `error`. */
  readonly result: Readonly<Record<string, unknown>>;
}

/** One measurement of a candidate, counted from 0. A candidate's id alone stands for all of its measurements. */
export type EnteredResult = number | { readonly candidate: number; readonly measurement: number };

/** The events for results that a person entered. Each fills one open measurement of its candidate. */
export function entering(state: RunState, entries: readonly Entry[]): Recordable[] {
  refuseUnlessManual(state);
  const open = new Map<number, number[]>();
  return entries.flatMap(({ candidate: id, measurement: named, result }): Recordable[] => {
    const candidate = namedCandidate(state, id);
    const returns = candidate.status === 'dropped' && !open.has(id);
    const awaited =
      open.get(id) ??
      openMeasurements({ ...candidate, measurements: enterableMeasurements(state, candidate) });
    const measurement = awaited.find((index) => index === named) ?? awaited[0];
    if (measurement === undefined) throw new RunRefused(`Candidate ${id} awaits no more results.`);
    open.set(
      id,
      awaited.filter((index) => index !== measurement),
    );
    const outcome = readResult(result, state.problem.objectives, state.problem.requirements);
    // A typing mistake is refused, since it would otherwise use up a measurement as a failure.
    if (outcome.status === 'failed' && !reportsFailure(result)) {
      throw new RunRefused(`Candidate ${id}: ${outcome.failure.message}.`);
    }
    const lacking = requiredMetrics(state.problem).filter(
      (name) => outcome.status === 'valid' && own(outcome.metrics ?? {}, name) === undefined,
    );
    refuseIf(
      lacking.length > 0 &&
        `Candidate ${id}: the result has no number for ${listOf(lacking)}, on which the run has a requirement.`,
    );
    const place = { generation: candidate.generation, candidate: id, measurement };
    const finished = { type: 'evaluation-finished', ...place, outcome, durationMs: 0, byHand: true } as const;
    return returns
      ? [{ type: 'candidates-requeued', candidates: [{ candidate: id, twins: [] }] }, finished]
      : [finished];
  });
}

/** The event for a step of the candidate's first open measurement, or null in a problem without steps. */
export function reporting(state: RunState, id: number, step: unknown, values: unknown): Recordable | null {
  refuseUnlessManual(state);
  const [measurement] = openMeasurements(namedCandidate(state, id));
  if (measurement === undefined) throw new RunRefused(`Candidate ${id} awaits no more results.`);
  if (!state.problem.steps) return null;
  return { type: 'step-reported', candidate: id, measurement, ...readReport(state.problem, step, values) };
}

/** The event that stops a candidate which is measured by hand, or null if it is to go on. */
export function stopping(state: RunState, id: number): Recordable | null {
  const candidate = namedCandidate(state, id);
  const [outcome, [measurement]] = [stopFor(state, id), openMeasurements(candidate)];
  if (!outcome || measurement === undefined) return null;
  const place = { generation: candidate.generation, candidate: id, measurement };
  return { type: 'evaluation-finished', ...place, outcome, durationMs: 0, byHand: true };
}

/** The event that takes entered results back, or null if none are named. */
export function withdrawing(state: RunState, results: readonly EnteredResult[]): Recordable | null {
  refuseUnlessManual(state);
  const named = results.map((one) => (typeof one === 'number' ? { candidate: one, measurement: null } : one));
  const candidates = [...new Set(named.map(({ candidate }) => candidate))].map((id) => {
    const entered = enteredMeasurements(state, id);
    refuseIf(entered.length === 0 && `Candidate ${id} has no result that was entered by hand.`);
    const asked = named.filter(({ candidate }) => candidate === id).map(({ measurement }) => measurement);
    for (const index of asked.filter((one) => one !== null))
      refuseIf(!entered.includes(index) && `Candidate ${id} has no result for measurement ${index + 1}.`);
    const measurements = entered.filter((index) => asked.includes(null) || asked.includes(index));
    return { candidate: id, twins: [], measurements };
  });
  return candidates.length > 0 ? { type: 'candidates-requeued', candidates, withdrawn: true } : null;
}

/** The indexes of the candidate's measurements that a person entered, and can take back. */
export function enteredMeasurements(state: RunState, id: number): number[] {
  const candidate = candidateById(state, id);
  if (!candidate || !factsOf(state.problem.evaluator).byHand || candidate.author === 'import') return [];
  return candidate.measurements.flatMap((outcome, index) => (outcome ? index : []));
}

/** The measurements that can be entered for a candidate. A person may have measured one before it was dropped. */
export function enterableMeasurements(
  { problem }: RunState,
  candidate: Candidate,
): Candidate['measurements'] {
  return candidate.status === 'dropped' && candidate.outside === undefined
    ? new Array<null>(problem.evaluator.repeats ?? 1).fill(null)
    : candidate.measurements;
}

function reportsFailure(result: Entry['result']): boolean {
  return typeof result.error === 'string' && result.error.trim() !== '';
}

function refuseUnlessManual({ problem }: RunState): void {
  if (!factsOf(problem.evaluator).byHand) {
    throw new RunRefused('Results are entered by hand only where the evaluator is {"manual": true}.');
  }
}
