import { configKey } from '../../problem/code/keys';
import {
  hasNumbers,
  isFailed,
  isPending,
  isStopped,
  isValid,
  type Candidate,
  type Failure,
  type Measurement,
} from '../candidate';
import type { CommonEventOf } from '../log/events';
import { underCurrentSetup } from '../setup/fold';
import { restartCurve } from '../steps/fold';
import { isStoppable } from '../steps/state';
import { candidateById, pendingIn } from './candidates';
import type { Draft } from './draft';
import { placeAmong, queuedCandidate, settle, updateCandidate } from './fold-candidates';
import { refreshFront } from './fold-front';

/** What the events of evaluations do to the state. */
export const EVALUATION_HANDLERS = {
  'evaluation-started'(draft: Draft, { candidate, measurement }: CommonEventOf<'evaluation-started'>): void {
    restartCurve(draft, candidate, measurement);
    // A valid candidate keeps its result while the search measures it again.
    updateCandidate(draft, candidate, (old) => (isValid(old) ? old : { ...old, status: 'running' }));
  },
  'evaluation-timed-out': (): void => undefined,
  'evaluation-retried'(draft: Draft, event: CommonEventOf<'evaluation-retried'>): void {
    draft.evaluationRetries.set(event.candidate, event);
  },
  'evaluation-finished': finishEvaluation,
  'candidates-requeued': queueAgain,
};

/** Evaluations that were in flight wait again, and keep their places in the budget. */
export function interruptEvaluations(draft: Draft): void {
  for (const id of [...draft.unsettled, ...draft.requeued.keys()])
    updateCandidate(draft, id, (old) => ({ ...old, status: 'queued' }));
  draft.evaluationRetries.clear();
}

function finishEvaluation(draft: Draft, event: CommonEventOf<'evaluation-finished'>): void {
  const outcome = underCurrentSetup(draft, event.outcome);
  const { id, measurements, artifact } = updateCandidate(draft, event.candidate, (old) => {
    if (old.measurements[event.measurement] !== null) {
      throw new Error(`Candidate ${old.id} does not await measurement ${event.measurement}.`);
    }
    const measurements = old.measurements.with(event.measurement, outcome);
    if (outcome.status !== 'stopped') return { ...old, measurements };
    if (!isStoppable(old)) throw new Error(`Candidate ${old.id} has a result, so it can't be stopped.`);
    // The repeats of a stopped candidate are never made, and give their places in the budget back.
    const made = measurements.filter((one) => one !== null);
    draft.reservedEvaluations -= measurements.length - made.length;
    return { ...old, measurements: made };
  });
  const { worker } = event.outcome;
  draft.evaluations += 1;
  draft.evaluationRetries.delete(id);
  draft.stopRequests.delete(id);
  draft.spans.push({
    candidate: id,
    endMs: draft.elapsedMs,
    time: event.time,
    durationMs: Math.max(0, worker?.durationMs ?? event.durationMs),
    worker: worker?.name ?? null,
  });
  draft.remeasurements = draft.remeasurements.filter(
    ({ candidate, measurement }) => candidate !== id || measurement !== event.measurement,
  );
  settle(draft, id, measurements);

  const mayHaveTwins = artifact !== undefined || draft.requeued.has(id);
  if (!mayHaveTwins || measurements.includes(null)) return;
  const others = draft.remeasured.has(id) ? draft.candidates : pendingIn(draft);
  const twins = draft.requeued.get(id) ?? others.flatMap((other) => (other.sameAs === id ? other.id : []));
  for (const twin of twins) settle(draft, twin, measurements);
  draft.requeued.delete(id);
}

/** Reserves the new evaluations. Until they are made, the candidates and their twins have no result. */
function queueAgain(draft: Draft, event: CommonEventOf<'candidates-requeued'>): void {
  const noLongerValid: number[] = [];
  for (const { candidate, twins, measurements: named } of event.candidates) {
    const old = candidateById(draft, candidate);
    if (!old || !(event.withdrawn ? old.measurements.some(Boolean) : canBeQueued(old))) {
      throw new Error(`Candidate ${candidate} has no measurement to make again.`);
    }
    if (twins.some((id) => candidateById(draft, id)?.sameAs !== candidate)) {
      throw new Error(
        `Candidates ${twins.join(', ')} do not all share the result of candidate ${candidate}.`,
      );
    }
    const { measurements, failures } = event.withdrawn
      ? takeBack(draft, old, named)
      : reserveMore(draft, old);
    draft.requeued.set(candidate, twins);
    // A config whose result lacks an objective is open to the search, until it is queued here.
    if (!draft.seen.has(configKey(draft.problem.parameters, old.config)))
      draft.seen.set(configKey(draft.problem.parameters, old.config), candidate);
    for (const id of [candidate, ...twins]) {
      updateCandidate(draft, id, (each) =>
        queuedCandidate(id, each, id === candidate ? measurements : [], [
          ...each.earlierFailures,
          ...failures,
        ]),
      );
      if (hasNumbers(old)) noLongerValid.push(id);
      else if (isFailed(old)) draft.failed.splice(placeAmong(draft.failed, id), 1);
    }
  }
  if (noLongerValid.length > 0) refreshFront(draft, noLongerValid);
  draft.requeueings += 1;
}

/** A dropped candidate is queued when a person brings its result after all. */
function canBeQueued(candidate: Candidate): boolean {
  return candidate.status === 'dropped' || (!isPending(candidate) && candidate.measurements.length > 0);
}

/** The measurements that a requeued candidate keeps, and the failures that are made again. */
interface Requeued {
  readonly measurements: readonly (Measurement | null)[];
  readonly failures: readonly Failure[];
}

function reserveMore(draft: Draft, old: Candidate): Requeued {
  if (hasNumbers(old)) {
    draft.reservedEvaluations += 1;
    return { measurements: [...old.measurements, null], failures: [] };
  }
  const repeats = isStopped(old) || old.status === 'dropped' ? (draft.problem.evaluator.repeats ?? 1) : 0;
  const measurements = [
    ...old.measurements.map((outcome) => (outcome?.status === 'failed' ? null : outcome)),
    ...new Array<null>(repeats).fill(null),
  ];
  draft.reservedEvaluations += measurements.filter((outcome) => outcome === null).length;
  const failures = old.measurements.flatMap((outcome) =>
    outcome?.status === 'failed' ? outcome.failure : [],
  );
  return { measurements, failures };
}

function takeBack(
  draft: Draft,
  { id, author, measurements }: Candidate,
  named?: readonly number[],
): Requeued {
  if (author === 'import')
    throw new Error(`Candidate ${id} was imported, so its result can't be taken back.`);
  const kept = measurements.map((outcome, index) => (named && !named.includes(index) ? outcome : null));
  draft.evaluations -= measurements.filter((outcome, index) => outcome !== kept[index]).length;
  draft.corrections.delete(id);
  if (!kept[draft.curves.get(id)?.measurement ?? 0]) draft.curves.delete(id);
  return { measurements: kept, failures: [] };
}
