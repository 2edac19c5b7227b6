import { bisect } from '../../base/bisect';
import { mapValues, own } from '../../base/json';
import { toPoint, type Values } from '../../problem/objectives';
import { unmetBy } from '../../problem/requirements';
import {
  hasNumbers,
  isEligible,
  numbersOf,
  setupOf,
  validOutcomes,
  type Candidate,
  type Failure,
  type Measurement,
  type PendingCandidate,
  type ValidCandidate,
  type ValidMeasurement,
  type ValidOutcome,
} from '../candidate';
import { decidingNames } from '../noise/state';
import { converted } from '../setup/state';
import type { Draft } from './draft';
import { enterFront, refreshFront } from './fold-front';

/** Where a candidate came from, which never changes. */
export type CandidateOrigin = Pick<
  Candidate,
  'generation' | 'round' | 'config' | 'author' | 'parents' | 'reason' | 'rendered' | 'artifact' | 'sameAs'
> &
  Partial<Pick<Candidate, 'importedResults' | 'measuredConfig' | 'outside' | 'refused' | 'mends'>>;

/** A candidate that waits for its result. */
export function queuedCandidate(
  id: number,
  {
    generation,
    round,
    config,
    author,
    parents,
    reason,
    refused,
    mends,
    rendered,
    artifact,
    sameAs,
    importedResults = 0,
    measuredConfig,
    outside,
  }: CandidateOrigin,
  measurements: readonly (Measurement | null)[],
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
    ...(refused !== undefined && { refused }),
    ...(mends !== undefined && { mends }),
    rendered,
    artifact,
    status: 'queued',
    sameAs,
    measurements,
    importedResults,
    earlierFailures,
    feedback: null,
    insight: null,
    measuredConfig,
    outside,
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

/**
 * Gives the candidate its result, once all of its measurements are in. One failure among them fails it. Once the
 * search has measured a valid candidate again, most must fail, or one passing fault would undo a paid result.
 */
export function settle(draft: Draft, id: number, measurements: readonly (Measurement | null)[]): void {
  const old = draft.candidates[id - 1];
  const wasValid = old?.status === 'valid';
  const complete = !measurements.includes(null);
  if (!old || (!complete && !wasValid)) return;
  draft.unsettled.delete(id);
  const last = measurements.at(-1);
  if (last?.status === 'stopped') {
    updateCandidate(draft, id, () => ({ ...old, status: 'stopped', stop: last }));
    return;
  }
  const valid = validOutcomes(measurements);
  // A failure counts only against the results of its own set-up, or of a later one if nothing is tolerated.
  const setup = setupOf(valid[0]);
  const made = measurements
    .filter((outcome) => outcome !== null)
    .filter(({ status }) => status !== 'stopped');
  const alike = made.filter((outcome) => setupOf(outcome) === setup);
  const tolerated =
    draft.remeasured.has(old.sameAs ?? id) &&
    valid.length > 0 &&
    (!complete || 2 * valid.length >= alike.length);
  const failed = tolerated
    ? undefined
    : made.filter((outcome) => setupOf(outcome) >= setup).find((outcome) => outcome.status === 'failed');
  const feedback = (failed ?? valid[0])?.feedback ?? null;
  noteRepeatability(draft, valid);

  const settled = updateCandidate(draft, id, () =>
    failed
      ? { ...old, status: 'failed', failure: failed.failure, feedback }
      : // In V8, a spread that is followed by new fields gives each object a shape of its own, which is slow.
        Object.assign({}, old, resultFrom(draft, old, valid), { feedback }),
  );
  if (failed) draft.failed.splice(placeAmong(draft.failed, id), 0, id);
  if (wasValid) refreshFront(draft, [id]);
  else if (isEligible(settled)) enterFront(draft, settled);
}

/** Works out the values of valid candidates and their twins again, after their estimates or the requirements changed. */
export function settleAgain(draft: Draft, ids: readonly number[]): void {
  const originals = new Set(ids);
  const changed = draft.candidates.filter(hasNumbers).filter(({ id, sameAs }) => originals.has(sameAs ?? id));
  for (const old of changed) {
    const { measurements = [] } = draft.candidates[(old.sameAs ?? old.id) - 1] ?? {};
    draft.candidates[old.id - 1] = Object.assign(
      {},
      old,
      resultFrom(draft, old, validOutcomes(measurements)),
    );
  }
  refreshFront(
    draft,
    changed.map(({ id }) => id),
  );
}

function resultFrom(
  { problem, corrections, conversions, frontSetup }: Draft,
  { id, sameAs, outside }: Candidate,
  outcomes: readonly ValidMeasurement[],
): Omit<ValidCandidate, keyof PendingCandidate> & { status: 'valid' | 'excluded' } {
  const measured = {
    objectives: meanOf(outcomes.map((outcome) => outcome.objectives)),
    metrics: meanOf(outcomes.map((outcome) => outcome.metrics ?? {})),
  };
  const setup = setupOf(outcomes[0]);
  const outdated = setup < frontSetup;
  const correction = outdated ? undefined : corrections.get(sameAs ?? id);
  const share = (correction?.count ?? 0) / outcomes.length;
  const corrected = (means: Values): Values =>
    correction ? mapValues(means, (mean, name) => mean + share * (own(correction.shifts, name) ?? 0)) : means;
  const adjusted = (means: Values): Values =>
    outdated ? converted(conversions, setup, means) : corrected(means);
  const [objectives, metrics] = [adjusted(measured.objectives), adjusted(measured.metrics)];
  const applies =
    outside === undefined && problem.objectives.every(({ name }) => Object.hasOwn(objectives, name));
  return {
    status: applies ? 'valid' : 'excluded',
    objectives,
    point: toPoint(problem.objectives, objectives),
    metrics,
    means: numbersOf(measured),
    errors: correction ? mapValues(correction.errors, (error) => error * Math.sqrt(share)) : null,
    unmet: unmetBy(problem.requirements ?? [], numbersOf({ objectives, metrics })),
    outdated,
  };
}

/** Sums in another order differ in their last digits, which is not noise. */
export const ROUNDING = 1e-10;

export function noteRepeatability(draft: Draft, outcomes: readonly ValidOutcome[]): void {
  if (outcomes.length < 2 || draft.repeatability === 'varies') return;
  const results = outcomes.map(numbersOf);
  const varies = decidingNames(draft.problem).some((name) => {
    const [first = 0, ...others] = results.flatMap((result) => own(result, name) ?? []);
    return others.some((value) => Math.abs(value - first) > ROUNDING * Math.abs(first));
  });
  // A result from before an objective was added says nothing about that objective's noise.
  const whole = results.filter((result) =>
    draft.problem.objectives.every(({ name }) => Object.hasOwn(result, name)),
  );
  if (varies || whole.length > 1) draft.repeatability = varies ? 'varies' : 'exact';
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
