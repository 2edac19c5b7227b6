import { z } from 'zod';
import { own, type Json } from '../base/json';
import type { Point } from '../pareto/dominance';
import { configSchema } from '../problem/json-values';
import type { Values } from '../problem/objectives';
import type { Config, Problem } from '../problem/schema';
import { traceSchema } from './trace';

export const authorSchema = z.enum([
  'seed',
  'model-initial',
  'model-offspring',
  'builtin',
  'random',
  'user',
  'import',
  'merge',
]);
export type Author = z.infer<typeof authorSchema>;

/** A model counts as one author, whether it proposed initial candidates or offspring. */
export type AuthorGroup = Exclude<Author, 'model-initial' | 'model-offspring'> | 'model';

export function authorGroupOf(author: Author): AuthorGroup {
  return author === 'model-initial' || author === 'model-offspring' ? 'model' : author;
}

export const failureSchema = z.object({
  phase: z.enum(['validate', 'materialize', 'prepare', 'evaluate', 'timeout']),
  message: z.string(),
});
export type Failure = z.infer<typeof failureSchema>;

export const insightSchema = z.object({
  text: z.string(),
  /** Text that code computed is never shown as a model's. */
  source: z.enum(['model', 'computed']),
  /** The model wrote this text for another failure. It is reused because the reply had too few diagnoses. */
  shared: z.boolean().optional(),
});
export type Insight = z.infer<typeof insightSchema>;

export const proposalSchema = z.object({
  config: configSchema,
  author: authorSchema,
  parents: z.array(z.int()),
  /** The model's words for a model's candidate. For any other author it is computed. */
  reason: z.string().nullable(),
  /** Why the proposal was screened out. Such a proposal is shown and checked, but not measured. */
  screened: z.string().optional(),
  /** Why a model's edits could not be made. Such a proposal has the code that they were tried on, and fails for free. */
  refused: z.string().optional(),
  /** The failed candidate that it is meant to mend. */
  mends: z.int().optional(),
});
export type Proposal = z.infer<typeof proposalSchema>;

const remarks = {
  /** Text from the evaluator, which the model gets to read. */
  feedback: z.string().optional(),
  /** What the evaluator printed. */
  output: z.string().optional(),
  /** What a prompt's candidate gave for its row, if the evaluator says. */
  answer: z.string().optional(),
  trace: traceSchema.optional(),
  /** Where a command's input, output and error are kept. */
  folder: z.string().optional(),
  /** Who measured it for a queue, and how long that took without the wait. */
  worker: z.object({ name: z.string(), durationMs: z.number() }).optional(),
};

/** The result of one evaluation. */
export const outcomeSchema = z.discriminatedUnion('status', [
  z.object({
    status: z.literal('valid'),
    objectives: z.record(z.string(), z.number()),
    /** Other numbers, shown but not optimised. */
    metrics: z.record(z.string(), z.number()).optional(),
    ...remarks,
  }),
  z.object({ status: z.literal('failed'), failure: failureSchema, ...remarks }),
]);
export type Outcome = z.infer<typeof outcomeSchema>;
export type FailedOutcome = Extract<Outcome, { status: 'failed' }>;
export type ValidOutcome = Extract<Outcome, { status: 'valid' }>;

/** The end of an evaluation in steps that was stopped early. The engine or an import gives it, and never an evaluator. */
export const stoppedOutcomeSchema = z.object({
  status: z.literal('stopped'),
  /** The last step that it reported, or 0. */
  step: z.int().min(0),
  /** The rule's computed reason, or null if a person stopped it. */
  reason: z.string().nullable(),
  /** Where its numbers were expected to end. */
  forecast: z.record(z.string(), z.number()),
  ...remarks,
});
export type StoppedOutcome = z.infer<typeof stoppedOutcomeSchema>;

/** An outcome as the state holds it. Without a `setup`, it was measured by the run's first. */
export type Measurement = (Outcome | StoppedOutcome) & { readonly setup?: number };
export type ValidMeasurement = Extract<Measurement, { status: 'valid' }>;

/** A past result from elsewhere. A `validate` failure is one that does not fit the problem. */
export const trialSchema = z.object({
  config: configSchema,
  outcome: z.discriminatedUnion('status', [...outcomeSchema.options, stoppedOutcomeSchema]),
  /** Its place in its source, such as "line 12" or "trial 7". */
  place: z.string(),
});
export type Trial = z.infer<typeof trialSchema>;

export interface Trials {
  /** The file's name. */
  readonly source: string;
  readonly trials: readonly Trial[];
}

interface Admitted extends Readonly<Proposal> {
  /** From 1, in the order of admission. */
  readonly id: number;
  readonly generation: number;
  /** A generation's first round is 0, and its repair rounds follow. */
  readonly round: number;
  /** What is really measured, where the evaluator materialises configs. */
  readonly artifact?: Json;
  /** The evaluator's own text for the config. */
  readonly rendered?: string;
  /** The earlier candidate with an equal artifact, whose result this one shares. */
  readonly sameAs: number | null;
  /** One entry for each measurement of the candidate. An entry is null until its result arrives. */
  readonly measurements: readonly (Measurement | null)[];
  /** How many of its measurements and earlier failures came from past trials. */
  readonly importedResults: number;
  /** The failed measurements that were tried again, oldest first. */
  readonly earlierFailures: readonly Failure[];
  readonly feedback: string | null;
  readonly insight: Insight | null;
  /** The config as it was measured, if a revision of the problem has changed `config` since. */
  readonly measuredConfig?: Config;
  /** Why the problem, as it stands now, does not allow the config that was measured. */
  readonly outside?: string;
}

export interface PendingCandidate extends Admitted {
  readonly status: 'queued' | 'running';
}

export interface ValidCandidate extends Admitted {
  readonly status: 'valid';
  /** The values that the run goes by: the means of the measurements, or in a noisy run their estimates. */
  readonly objectives: Values;
  /** The objectives, each turned into one to minimise. */
  readonly point: Point;
  readonly metrics: Values;
  /** The plain mean of the measurements, for each objective and metric. */
  readonly means: Values;
  /** The standard error of each value that is an estimate, or null if none is. */
  readonly errors: Values | null;
  /** The names of the requirements that it misses. */
  readonly unmet: readonly string[];
  /** Its results come from an earlier set-up. `means` has them as measured, and its other values are converted. */
  readonly outdated: boolean;
}

/**
 * A good measurement that does not apply to the problem as it stands: its config is outside the problem, or it has
 * no value for an objective, which is NaN in its point. It is never on the front, but the search learns from it.
 */
export interface ExcludedCandidate extends Omit<ValidCandidate, 'status'> {
  readonly status: 'excluded';
}

export interface FailedCandidate extends Admitted {
  readonly status: 'failed';
  readonly failure: Failure;
}

/** It did not fail, but the search chose to spend no more on it. */
export interface DroppedCandidate extends Admitted {
  readonly status: 'dropped';
}

/** Its evaluation was stopped early. It is neither a failure nor on the front, but the search learns from it. */
export interface StoppedCandidate extends Admitted {
  readonly status: 'stopped';
  readonly stop: Extract<Measurement, { status: 'stopped' }>;
}

export type Candidate =
  | PendingCandidate
  | ValidCandidate
  | ExcludedCandidate
  | FailedCandidate
  | DroppedCandidate
  | StoppedCandidate;

export function isStopped(candidate: Candidate): candidate is StoppedCandidate {
  return candidate.status === 'stopped';
}

export function isValid(candidate: Candidate): candidate is ValidCandidate {
  return candidate.status === 'valid';
}

export function isExcluded(candidate: Candidate): candidate is ExcludedCandidate {
  return candidate.status === 'excluded';
}

export function hasNumbers(candidate: Candidate): candidate is ValidCandidate | ExcludedCandidate {
  return isValid(candidate) || isExcluded(candidate);
}

/** Whether the candidate is excluded only for want of an objective, so that measuring it again brings it back. */
export function lacksObjective(candidate: Candidate): candidate is ExcludedCandidate & { outside?: never } {
  return isExcluded(candidate) && candidate.outside === undefined;
}

/** Why the result does not apply to the problem, as a clause. */
export function whyExcluded({ objectives }: Problem, candidate: ExcludedCandidate): string {
  const lacking = objectives.filter(({ name }) => own(candidate.objectives, name) === undefined);
  // The message about a broken constraint has no subject of its own.
  return (
    candidate.outside?.replace(/^breaks /, 'the config breaks ') ??
    `it has no value for ${lacking.map(({ name }) => name).join(', ')}`
  );
}

/** Whether the candidate may be on the front, or be the best. */
export function isEligible(candidate: Candidate): candidate is ValidCandidate {
  return isValid(candidate) && candidate.unmet.length === 0 && !candidate.outdated;
}

export function isOutdated(candidate: Candidate): candidate is ValidCandidate & { outdated: true } {
  return isValid(candidate) && candidate.outdated;
}

export function missesRequirement(candidate: Candidate): boolean {
  return isValid(candidate) && candidate.unmet.length > 0;
}

/** Charts mark only a miss that the present set-up measured, and draw every outdated candidate in grey. */
export function isDrawnAsUnmet(candidate: Candidate): boolean {
  return missesRequirement(candidate) && !isOutdated(candidate);
}

export function isFailed(candidate: Candidate): candidate is FailedCandidate {
  return candidate.status === 'failed';
}

export function hasResult(candidate: Candidate): candidate is ValidCandidate | FailedCandidate {
  return isValid(candidate) || isFailed(candidate);
}

export function isPending(candidate: Candidate): boolean {
  return candidate.status === 'queued' || candidate.status === 'running';
}

/** Whether an evaluation was spent on this very candidate. */
export function wasMeasured(candidate: Candidate): boolean {
  return evaluationsSpentOn(candidate) > 0;
}

/** Whether the candidate has been measured in this run, or will be. A refused, cached or dropped one never is. */
export function takesEvaluation({ author, sameAs, measurements }: Candidate): boolean {
  return author !== 'import' && sameAs === null && measurements.length > 0;
}

/** A cached twin spends none, and imported results were paid for elsewhere. */
export function evaluationsSpentOn({
  importedResults,
  sameAs,
  measurements,
  earlierFailures,
}: Candidate): number {
  if (sameAs !== null) return 0;
  const results = measurements.reduce((sum, outcome) => sum + (outcome ? 1 : 0), earlierFailures.length);
  return Math.max(0, results - importedResults);
}

/** The indexes of the candidate's measurements that have no result yet. */
export function openMeasurements({ measurements }: Candidate): number[] {
  return measurements.flatMap((outcome, index) => (outcome ? [] : index));
}

/** The valid outcomes of one set-up, which is the latest that has any. Results of two set-ups never share a mean. */
export function validOutcomes(measurements: readonly (Measurement | null)[]): ValidMeasurement[] {
  const valid = measurements.filter((outcome) => outcome?.status === 'valid');
  const latest = valid.reduce((most, outcome) => Math.max(most, setupOf(outcome)), 0);
  return latest === 0 ? valid : valid.filter((outcome) => setupOf(outcome) === latest);
}

export function setupOf(measurement: Measurement | undefined): number {
  return measurement?.setup ?? 0;
}

/** The objectives and the metrics of a result or a candidate, together. */
export function numbersOf({ objectives, metrics }: { objectives: Values; metrics?: Values }): Values {
  return { ...metrics, ...objectives };
}
