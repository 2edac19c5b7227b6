import { canonicalKey, own } from '../../base/json';
import { toPoint, type Values } from '../../problem/objectives';
import type { Candidate, Outcome, Trial } from '../candidate';
import type { EventOf } from '../log/events';
import { pendingIn } from './candidates';
import type { Draft } from './draft';
import { enterFront } from './fold-front';

export function admit(
  draft: Draft,
  event: Omit<EventOf<'candidate-admitted'>, 'type' | 'seq' | 'time'>,
): void {
  const {
    candidate: id,
    generation,
    round,
    config,
    author,
    parents,
    reason,
    rendered,
    artifact,
    verdict,
  } = event;
  if (id !== draft.candidates.length + 1) throw new Error(`Candidate ${id} is out of order.`);
  const evaluations = verdict.type === 'measure' ? verdict.evaluations : 0;
  draft.candidates.push({
    id,
    generation,
    round,
    config,
    author,
    parents,
    reason,
    rendered,
    artifact,
    status: 'queued',
    sameAs: verdict.type === 'cached' ? verdict.sameAs : null,
    measurements: new Array<null>(evaluations).fill(null),
    earlierFailures: [],
    feedback: null,
    insight: null,
  });
  if (verdict.type === 'screened') {
    // It does not count as seen, since more results may show that it is worth measuring.
    updateCandidate(draft, id, (old) => ({ ...old, status: 'dropped', screened: event.screened }));
    return;
  }
  draft.seen.set(canonicalKey(config), id);
  if (event.key !== undefined) draft.keys.set(event.key, id);
  draft.reservedEvaluations += evaluations;
  draft.unsettled.add(id);

  if (verdict.type === 'refused') {
    settle(draft, id, [{ status: 'failed', failure: verdict.failure }]);
  } else if (verdict.type === 'cached') {
    draft.cacheHits += 1;
    settle(draft, id, draft.candidates[verdict.sameAs - 1]?.measurements ?? [null]);
  } else if (artifact !== undefined) {
    draft.artifacts.set(canonicalKey(artifact), id);
  }
}

/** Every trial is a candidate of its own, even where two have one config. It holds no place in the budget. */
export function admitTrial(draft: Draft, trial: Trial, round: number, source: string): void {
  const { config, outcome, place } = trial;
  const id = draft.candidates.length + 1;
  const refused = outcome.status === 'failed' && outcome.failure.phase === 'validate';
  draft.candidates.push({
    id,
    generation: 0,
    round,
    config,
    author: 'import',
    parents: [],
    reason: `From ${source}, ${place}.`,
    rendered: undefined,
    artifact: undefined,
    status: 'queued',
    sameAs: null,
    measurements: refused ? [] : [outcome],
    earlierFailures: [],
    feedback: null,
    insight: null,
  });
  const key = canonicalKey(config);
  if (typeof draft.seen.get(key) !== 'number') draft.seen.set(key, id);
  settle(draft, id, [outcome]);
}

export function startEvaluation(draft: Draft, { candidate }: EventOf<'evaluation-started'>): void {
  updateCandidate(draft, candidate, (old) => ({ ...old, status: 'running' }));
}

export function finishEvaluation(draft: Draft, event: EventOf<'evaluation-finished'>): void {
  const { id, measurements, artifact } = updateCandidate(draft, event.candidate, (old) => {
    if (old.measurements[event.measurement] !== null) {
      throw new Error(`Candidate ${old.id} does not await measurement ${event.measurement}.`);
    }
    return { ...old, measurements: old.measurements.with(event.measurement, event.outcome) };
  });
  draft.evaluations += 1;
  const { worker } = event.outcome;
  draft.spans.push({
    candidate: id,
    endMs: draft.elapsedMs,
    time: event.time,
    durationMs: Math.max(0, worker?.durationMs ?? event.durationMs),
    worker: worker?.name ?? null,
  });
  settle(draft, id, measurements);
  if (artifact === undefined && !draft.requeued.has(id)) return;
  if (measurements.includes(null)) return;
  const twins =
    draft.requeued.get(id) ?? pendingIn(draft).flatMap((other) => (other.sameAs === id ? other.id : []));
  for (const twin of twins) settle(draft, twin, measurements);
  draft.requeued.delete(id);
}

/** Work that was in flight waits again, and keeps its place in the budget. */
export function requeue(draft: Draft): void {
  for (const id of [...draft.unsettled, ...draft.requeued.keys()])
    updateCandidate(draft, id, (old) => ({ ...old, status: 'queued' }));
}

export function updateCandidate(draft: Draft, id: number, change: (old: Candidate) => Candidate): Candidate {
  const old = draft.candidates[id - 1];
  if (!old) throw new Error(`There is no candidate ${id}.`);
  return (draft.candidates[id - 1] = change(old));
}

/** Gives the candidate its result, once all of its measurements are in. One failure among them fails it. */
export function settle(draft: Draft, id: number, measurements: readonly (Outcome | null)[]): void {
  const outcomes = measurements.filter((outcome) => outcome !== null);
  if (outcomes.length < measurements.length) return;
  draft.unsettled.delete(id);
  const failed = outcomes.find((outcome) => outcome.status === 'failed');
  const valid = outcomes.filter((outcome) => outcome.status === 'valid');
  const feedback = (failed ?? valid[0])?.feedback ?? null;
  const settled = updateCandidate(draft, id, (old) => {
    if (failed) return { ...old, status: 'failed', failure: failed.failure, feedback };
    const objectives = meanOf(valid.map((outcome) => outcome.objectives));
    const metrics = meanOf(valid.map((outcome) => outcome.metrics ?? {}));
    const point = toPoint(draft.problem.objectives, objectives);
    // In V8, a spread that is followed by new fields gives each object a shape of its own, which is slow.
    return Object.assign({}, old, { status: 'valid' as const, objectives, point, metrics, feedback });
  });
  if (settled.status === 'valid') enterFront(draft, settled);
  else draft.failed.splice(placeAmong(draft.failed, id), 0, id);
}

/** Where an id is, or belongs, among ascending ones. */
export function placeAmong(ids: readonly number[], id: number): number {
  let [low, high] = [0, ids.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((ids[middle] ?? id) < id) low = middle + 1;
    else high = middle;
  }
  return low;
}

function meanOf(results: readonly Values[]): Values {
  const [first] = results;
  if (first && results.length === 1) return first;
  const names = [...new Set(results.flatMap((result) => Object.keys(result)))];
  return Object.fromEntries(
    names.map((name) => {
      const values = results.flatMap((result) => own(result, name) ?? []);
      // A running mean is exact when all the values are equal, and dividing first keeps it finite.
      return [
        name,
        values.reduce((mean, value, index) => mean + (value / (index + 1) - mean / (index + 1)), 0),
      ];
    }),
  );
}
