import { canonicalKey, mapValues, own } from '../../../base/json';
import { hasCode } from '../../../problem/code/files';
import { configKey } from '../../../problem/code/keys';
import { faultsIn, withDefaults } from '../../../problem/config';
import type { Problem } from '../../../problem/schema';
import {
  hasNumbers,
  isFailed,
  isPending,
  lacksObjective,
  numbersOf,
  openMeasurements,
  type Candidate,
  type Measurement,
} from '../../../run/candidate';
import { settleAll } from '../../../run/setup/fold';
import type { Draft } from '../../../run/state/draft';
import { settle, updateCandidate } from '../../../run/state/fold-candidates';
import { clearFront } from '../../../run/state/fold-front';
import type { RunState } from '../../../run/state/state';
import type { ParetoEventOf } from '../events';
import { DECLINED } from '../state/guidance';
import { paretoDraftOf } from '../state/state';
import type { Carry } from './carry';

export const WITHDRAWN = 'It still waited when the problem was revised, and does not fit the revised one.';
export const ALLOWED_NOW = 'The problem refused it before it was revised. It may be proposed again.';

/** Carries every candidate over to the draft's problem, which has just replaced that of `before`. */
export function carryCandidates(
  draft: Draft,
  before: RunState,
  carry: Carry,
  breaches: ParetoEventOf<'problem-revised'>['breaches'],
): void {
  const breachOf = new Map(breaches.map(({ candidate, message }) => [candidate, message]));
  const { parameters } = draft.problem;
  clearFront(draft);
  for (const old of before.candidates) {
    const { config: carried, outside = breachOf.get(old.id) } = carry(old);
    // A config with code stays the same object if it can, since that shares its text with the other versions.
    const isKept =
      hasCode(parameters) && configKey(parameters, carried) === configKey(parameters, old.config);
    const config = isKept ? old.config : carried;
    // What has not been measured yet will be measured with its new config.
    const isUnmeasured = isPending(old) && old.measurements.every((one) => one === null);
    const measuredConfig = isUnmeasured ? undefined : (old.measuredConfig ?? old.config);
    const measurements = old.measurements.map((one) => one && sortedInto(draft.problem, one));
    updateCandidate(draft, old.id, () => ({ ...old, config, measuredConfig, outside, measurements }));
  }
  settleAll(draft);
  for (const candidate of [...draft.candidates]) {
    if (mustWithdraw(draft, before, candidate)) withdraw(draft, candidate);
    else if (isAllowedNow(before, draft.problem, candidate)) drop(draft, candidate.id, ALLOWED_NOW);
  }
  draft.failed = draft.candidates.filter(isFailed).map(({ id }) => id);
  settleAll(draft);
  indexConfigs(draft);
}

/** The measurement with its numbers sorted into the problem's objectives and the metrics. */
function sortedInto({ objectives }: Problem, measurement: Measurement): Measurement {
  if (measurement.status !== 'valid') return measurement;
  const numbers = numbersOf(measurement);
  const entries = objectives.map(({ name }) => [name, own(numbers, name)] as const);
  const optimised = mapValues(Object.fromEntries(entries), (value) => value);
  const metrics = mapValues(numbers, (value, name) => (Object.hasOwn(optimised, name) ? undefined : value));
  return { ...measurement, objectives: optimised, metrics };
}

/** Whether the candidate waits for a measurement that would be of no use to the revised problem. */
function mustWithdraw(draft: Draft, before: RunState, candidate: Candidate): boolean {
  const { id, sameAs, outside, artifact, config } = candidate;
  if (!isPending(candidate)) return openMeasurements(candidate).length > 0 && candidate.status === 'excluded';
  if (outside !== undefined) return true;
  if (sameAs !== null) return !isPending(draft.candidates[sameAs - 1] ?? candidate);
  // An artifact was built from the old config by the old evaluator.
  const { problem, candidates } = before;
  const isRebuilt =
    canonicalKey(config) !== canonicalKey(candidates[id - 1]?.config ?? {}) ||
    JSON.stringify(problem.evaluator) !== JSON.stringify(draft.problem.evaluator);
  return artifact !== undefined && isRebuilt;
}

/** Gives the open measurements' places in the budget back. Any results that the candidate has so far stand. */
function withdraw(draft: Draft, candidate: Candidate): void {
  const { id, sameAs, earlierFailures } = candidate;
  const made = candidate.measurements.filter((one) => one !== null);
  draft.reservedEvaluations -= openMeasurements(candidate).length;
  draft.remeasurements = draft.remeasurements.filter((one) => one.candidate !== id);
  draft.requeued.delete(id);
  for (const [original, twins] of draft.requeued)
    if (original === sameAs)
      draft.requeued.set(
        original,
        twins.filter((twin) => twin !== id),
      );
  updateCandidate(draft, id, (old) => ({ ...old, measurements: made }));
  if (hasNumbers(candidate)) return;

  const shared = sameAs === null ? made : (draft.candidates[sameAs - 1]?.measurements ?? []);
  const failure = earlierFailures.at(-1);
  if (shared.length > 0 && !shared.includes(null)) settle(draft, id, shared);
  else if (failure && sameAs === null) {
    // It was queued to be tried again, so it goes back to the failure that it had.
    const measurements = [{ status: 'failed', failure } as const];
    updateCandidate(draft, id, (old) => ({
      ...old,
      measurements,
      earlierFailures: earlierFailures.slice(0, -1),
    }));
    settle(draft, id, measurements);
  } else drop(draft, id, WITHDRAWN);
}

/** Whether the candidate was refused, unmeasured, for a rule that the revision may have lifted. */
function isAllowedNow(
  { problem: old, candidates }: RunState,
  problem: Problem,
  candidate: Candidate,
): boolean {
  if (!isFailed(candidate) || candidate.failure.phase !== 'validate') return false;
  if (candidate.outside !== undefined || candidate.measurements.length > 0) return false;
  return (
    old.constraints.some((constraint) => !problem.constraints.includes(constraint)) ||
    faultsIn(old.parameters, candidates[candidate.id - 1]?.config ?? {}).length > 0
  );
}

function drop(draft: Draft, id: number, screened: string): void {
  draft.unsettled.delete(id);
  updateCandidate(draft, id, (old) => ({ ...old, status: 'dropped', screened }));
}

/** Lists again what must not be measured twice. A result that lacks an objective does not count as one. */
function indexConfigs(draft: Draft): void {
  const { example, parameters } = draft.problem;
  const isKnown = (candidate: Candidate | undefined): boolean =>
    candidate !== undefined &&
    (candidate.status === 'dropped' ? candidate.screened === DECLINED : !lacksObjective(candidate));
  draft.seen = new Map(example ? [[configKey(parameters, withDefaults(parameters, example)), null]] : []);
  for (const { id, config } of draft.candidates.filter(isKnown)) {
    const key = configKey(parameters, config);
    if (typeof draft.seen.get(key) !== 'number') draft.seen.set(key, id);
  }
  for (const [key, id] of draft.artifacts) {
    const candidate = draft.candidates[id - 1];
    const hasAll = ({ objectives }: { objectives: object }): boolean =>
      draft.problem.objectives.every(({ name }) => Object.hasOwn(objectives, name));
    if (!isKnown(candidate) || (candidate && hasNumbers(candidate) && !hasAll(candidate)))
      draft.artifacts.delete(key);
  }
  // A config that shares its key with one outside the problem must get a candidate of its own, or it would never show.
  const { keys } = paretoDraftOf(draft);
  for (const [key, id] of keys) {
    const candidate = draft.candidates[id - 1];
    if (!isKnown(candidate) || candidate?.outside !== undefined) keys.delete(key);
  }
}
