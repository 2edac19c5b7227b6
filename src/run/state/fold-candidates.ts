import { bisect } from '../../base/bisect';
import { own } from '../../base/json';
import { toPoint, type Values } from '../../problem/objectives';
import type { Candidate, Failure, Outcome, PendingCandidate } from '../candidate';
import type { Draft } from './draft';
import { enterFront } from './fold-front';

/** Where a candidate came from, which never changes. */
export type CandidateOrigin = Pick<
  Candidate,
  'generation' | 'round' | 'config' | 'author' | 'parents' | 'reason' | 'rendered' | 'artifact' | 'sameAs'
>;

/** A candidate that waits for its result. */
export function queuedCandidate(
  id: number,
  { generation, round, config, author, parents, reason, rendered, artifact, sameAs }: CandidateOrigin,
  measurements: readonly (Outcome | null)[],
  earlierFailures: readonly Failure[] = [],
): PendingCandidate {
  return {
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
    sameAs,
    measurements,
    earlierFailures,
    feedback: null,
    insight: null,
  };
}

/** Adds the run's next candidate, and reserves so many evaluations for it. */
export function addCandidate(draft: Draft, id: number, origin: CandidateOrigin, evaluations: number): void {
  if (id !== draft.candidates.length + 1) throw new Error(`Candidate ${id} is out of order.`);
  draft.candidates.push(queuedCandidate(id, origin, new Array<null>(evaluations).fill(null)));
  draft.reservedEvaluations += evaluations;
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
  return bisect(ids, (other) => other < id);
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
