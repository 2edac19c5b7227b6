import { mapValues, own } from '../base/json';
import type { Values } from '../problem/objectives';
import { missesOf, type Requirement } from '../problem/requirements';
import type { Config } from '../problem/schema';
import {
  hasNumbers,
  isExcluded,
  isStopped,
  numbersOf,
  wasMeasured,
  whyExcluded,
  type Author,
  type Candidate,
  type Failure,
  type Insight,
  type ValidCandidate,
} from '../run/candidate';
import type { Stop, StopReason } from '../run/limits/stop';
import { seedConfirmation } from '../run/noise/claim';
import type { Confirmation } from '../run/noise/confirmation';
import { errorOf, isNoisy, type Noise } from '../run/noise/state';
import type { RevisionSummary } from '../run/revision';
import { describeParts, type ChangedPart } from '../run/setup/fingerprint';
import type { RunState } from '../run/state/state';
import { reportsOf, type Report } from '../run/steps/state';
import { usageOf, type UsageTotals } from '../run/usage';
import { beliefResults, type BeliefResult } from '../searches/pareto/beliefs/result';
import { whySuspect } from '../searches/pareto/code/suspicion';
import { pressedBounds, type PressedBound } from '../searches/pareto/revision/bounds';
import { searchFor } from '../searches/table';
import { authorsOf, type AuthorRecord } from './authors/shares';
import { bestIn, frontWithBest } from './best';
import { historyOf, type Reference } from './history';
import { recordsAsTheyWere } from './past';
import { nearestIn } from './requirements';
import { compareWithSeeds, type SeedComparison } from './seeds';
import { measurementCount } from './uncertainty';

/** A candidate as other programs see it. One that was interrupted has neither objectives nor a failure. */
export interface CandidateResult {
  readonly id: number;
  readonly generation: number;
  readonly round: number;
  readonly config: Config;
  readonly author: Author;
  readonly parents: readonly number[];
  readonly reason: string | null;
  readonly measured: boolean;
  readonly shortlisted: boolean;
  /** The user's, from the shortlist. */
  readonly note: string | null;
  /** Why it was passed over, or null. */
  readonly screened: string | null;
  readonly objectives: Values | null;
  readonly metrics: Values | null;
  /** The names of the requirements that it misses. It keeps its objectives. */
  readonly unmet: readonly string[];
  /** Its results come from an earlier set-up, so it is off the front until it is measured again. */
  readonly outdated: boolean;
  /** Why its result does not apply to the problem as it stands, or null. It keeps its objectives. */
  readonly excluded: string | null;
  /** Why a version of code has a result that may be too good to be true. It is absent if nothing points to that. */
  readonly suspect?: string;
  /** The step after which its evaluation was stopped, or null. */
  readonly stoppedAt: number | null;
  /** What it reported after each step, in a problem with steps. */
  readonly reports?: readonly Report[];
  /** How far it is outside each of those. Null for a number that was not reported. */
  readonly missedBy: Readonly<Record<string, number | null>>;
  /** The number of measurements that its objectives are the mean of. */
  readonly measurements: number;
  /** In a noisy run, the values on which the front rests, with their standard errors. Otherwise null. */
  readonly estimates: Readonly<Record<string, { readonly value: number; readonly error: number }>> | null;
  readonly feedback: string | null;
  readonly failure: Failure | null;
  /** Those that were tried again, oldest first. */
  readonly earlierFailures: readonly Failure[];
  readonly insight: string | null;
  readonly insightSource: Insight['source'] | null;
  readonly insightShared: boolean;
}

export interface GenerationResult {
  readonly generation: number;
  readonly valid: number;
  readonly failed: number;
  readonly duplicates: number;
  readonly frontSize: number;
  readonly hypervolume: number;
  readonly best: number | null;
  readonly constraintGuide: Insight | null;
  readonly performanceInsights: Insight | null;
}

export interface SetupChangeResult {
  readonly parts: readonly ChangedPart[];
  /** Whether the results moved beyond the noise. It is null while that is not known. */
  readonly moved: boolean | null;
  readonly text: string;
}

export interface RevisionResult extends RevisionSummary {
  /** The generation that it ended. Null if none had begun, or if only the problem's wording changed. */
  readonly generation: number | null;
  /** The evaluations that had been made by then. */
  readonly evaluations: number;
}

/** What `--json` prints, with any fields that the run's search adds. Fields may be added, but none is renamed or removed. */
export interface RunResult {
  readonly status: Stop['status'];
  readonly stopReason: StopReason;
  readonly stopMessage: string;
  readonly seed: number;
  readonly evaluations: number;
  readonly cacheHits: number;
  readonly cacheMisses: number;
  readonly candidates: readonly CandidateResult[];
  readonly front: readonly number[];
  readonly best: number | null;
  readonly hypervolume: number;
  readonly hypervolumeEstimated: boolean;
  readonly reference: Reference | null;
  readonly seedComparison: SeedComparison | null;
  readonly requirements: readonly Requirement[];
  /** If no candidate meets the requirements, the one that comes nearest. Otherwise null. */
  readonly nearest: number | null;
  /** The scatter of one measurement in a noisy run. Otherwise null. */
  readonly noise: Noise | null;
  /** The verdict on the gain over the seed in a noisy run. Otherwise null. */
  readonly confirmation: Confirmation | null;
  /** Every confirmation, also those that a person asked for. */
  readonly confirmations: readonly Confirmation[];
  /** Each time that the run went on with another set-up, oldest first. */
  readonly setupChanges: readonly SetupChangeResult[];
  /** Each time that the problem was revised, oldest first. */
  readonly revisions: readonly RevisionResult[];
  /** The bounds that the front presses against. */
  readonly pressedBounds: readonly PressedBound[];
  /** The user's beliefs and the model's, with what the results say about each. */
  readonly beliefs: readonly BeliefResult[];
  readonly generations: readonly GenerationResult[];
  readonly authors: readonly AuthorRecord[];
  readonly usage: UsageTotals;
}

export function resultOf(state: RunState): RunResult {
  const history = historyOf(state);
  return {
    status: state.stop?.status ?? 'paused',
    stopReason: state.stop?.reason ?? 'paused',
    stopMessage: state.stop?.message ?? 'The run has not ended.',
    seed: state.settings.seed,
    evaluations: state.evaluations,
    cacheHits: state.cacheHits,
    cacheMisses: state.artifacts.size,
    candidates: state.candidates.map((candidate) => candidateResult(state, candidate)),
    front: frontWithBest(state).map(({ id }) => id),
    best: bestIn(state)?.id ?? null,
    hypervolume: history.hypervolume,
    hypervolumeEstimated: history.estimated,
    reference: history.reference,
    seedComparison: compareWithSeeds(state),
    requirements: state.problem.requirements ?? [],
    nearest: nearestIn(state)?.id ?? null,
    noise: state.noise,
    confirmation: seedConfirmation(state) ?? (isNoisy(state) ? (state.confirmations.at(-1) ?? null) : null),
    confirmations: state.confirmations,
    setupChanges: state.setupChanges.map(({ parts, verdict }) => ({
      parts,
      moved: verdict?.moved ?? null,
      text: [describeParts(parts), verdict?.text].filter(Boolean).join(' '),
    })),
    revisions: state.revisions.map(({ generation, before, changes, effects }) => ({
      generation,
      evaluations: before.evaluations,
      changes,
      effects,
    })),
    pressedBounds: pressedBounds(state),
    beliefs: beliefResults(state),
    generations: recordsAsTheyWere(state, history).map(
      ({ generation, valid, failed, duplicates, frontSize, hypervolume, best }, index) => ({
        generation,
        valid,
        failed,
        duplicates,
        frontSize,
        hypervolume,
        best: best?.id ?? null,
        constraintGuide: state.generations[index]?.guide ?? null,
        performanceInsights: state.generations[index]?.performance ?? null,
      }),
    ),
    authors: authorsOf(state, history),
    usage: usageOf(state.calls),
    ...searchFor(state.problem).result?.(state),
  };
}

export function candidateResult(state: RunState, candidate: Candidate): CandidateResult {
  const { id, generation, round, config, author, parents, reason, feedback, insight } = candidate;
  const valid = hasNumbers(candidate) ? candidate : null;
  const suspect = whySuspect(state, candidate);
  const listed = state.shortlist.find((entry) => entry.id === id);
  return {
    id,
    generation,
    round,
    config,
    author,
    parents,
    reason,
    measured: wasMeasured(candidate),
    screened: candidate.screened ?? null,
    shortlisted: listed !== undefined,
    note: listed?.note ? listed.note : null,
    objectives: valid && meansOf(valid, valid.objectives),
    metrics: valid && meansOf(valid, valid.metrics),
    unmet: valid?.unmet ?? [],
    outdated: valid?.outdated ?? false,
    excluded: isExcluded(candidate) ? whyExcluded(state.problem, candidate) : null,
    ...(suspect && { suspect }),
    stoppedAt: isStopped(candidate) ? candidate.stop.step : null,
    ...(state.problem.steps && { reports: reportsOf(state, candidate.sameAs ?? id) }),
    missedBy: valid ? missesOf(state.problem.requirements ?? [], numbersOf(valid)) : {},
    measurements: measurementCount(state, candidate),
    estimates:
      valid?.status === 'valid' && !valid.outdated ? state.noise && estimatesOf(valid, state.noise) : null,
    feedback,
    failure: candidate.status === 'failed' ? candidate.failure : null,
    earlierFailures: candidate.earlierFailures,
    insight: insight?.text ?? null,
    insightSource: insight?.source ?? null,
    insightShared: insight?.shared ?? false,
    ...searchFor(state.problem).candidateResult?.(state, id),
  };
}

function meansOf({ means }: Pick<ValidCandidate, 'means'>, values: Values): Values {
  return mapValues(values, (_, name) => own(means, name));
}

function estimatesOf(candidate: ValidCandidate, noise: Noise): CandidateResult['estimates'] {
  return mapValues(numbersOf(candidate), (value, name) =>
    Object.hasOwn(noise, name) ? { value, error: errorOf(noise, candidate, name) } : undefined,
  );
}
