import { readReport } from '../evaluators/report';
import { readResult } from '../evaluators/result';
import { factsOf } from '../problem/evaluators/kinds';
import { isPending, openMeasurements } from '../run/candidate';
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

/** The events for results that a person entered. Each fills one open measurement of its candidate. */
export function entering(state: RunState, entries: readonly Entry[]): Recordable[] {
  refuseUnlessManual(state);
  const open = new Map<number, number[]>();
  return entries.map(({ candidate: id, measurement: named, result }) => {
    const candidate = namedCandidate(state, id);
    const awaited = open.get(id) ?? openMeasurements(candidate);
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
    const place = { generation: candidate.generation, candidate: id, measurement };
    return { type: 'evaluation-finished', ...place, outcome, durationMs: 0, byHand: true };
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

/** The event that takes entered results back, or null if there are none. */
export function withdrawing(state: RunState, ids: readonly number[]): Recordable | null {
  refuseUnlessManual(state);
  const candidates = [...new Set(ids)].map((id) => {
    refuseIf(!canWithdraw(state, id) && `Candidate ${id} has no result that was entered by hand.`);
    return { candidate: id, twins: [] };
  });
  return candidates.length > 0 ? { type: 'candidates-requeued', candidates, withdrawn: true } : null;
}

export function canWithdraw(state: RunState, id: number): boolean {
  const candidate = candidateById(state, id);
  if (!candidate || !factsOf(state.problem.evaluator).byHand) return false;
  return candidate.author !== 'import' && !isPending(candidate) && candidate.measurements.length > 0;
}

function reportsFailure(result: Entry['result']): boolean {
  return typeof result.error === 'string' && result.error.trim() !== '';
}

function refuseUnlessManual({ problem }: RunState): void {
  if (!factsOf(problem.evaluator).byHand) {
    throw new RunRefused('Results are entered by hand only where the evaluator is {"manual": true}.');
  }
}
