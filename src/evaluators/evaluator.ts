import { canonicalKey, type Json, type JsonObject } from '../base/json';
import type { RetryOptions } from '../models/retry';
import { deriveSeed } from '../numeric/random';
import { concurrencyOf } from '../problem/evaluators/kinds';
import type { Config, Problem } from '../problem/schema';
import type { Failure, Outcome } from '../run/candidate';
import type { RunState } from '../run/state/state';

/** What an evaluator knows of its problem. */
export type Task = Pick<Problem, 'name' | 'parameters' | 'objectives'>;

/** What can be learnt about a config for free, before it is measured. */
export interface Inspection {
  /** From `validate` or `materialize`. */
  readonly failure?: Failure;
  /** The evaluator's own identity for the config: configs with the same one are duplicates. */
  readonly key?: string;
  /** The evaluator's own text for the config, for people and models. */
  readonly rendered?: string;
  /** What is really measured. Absent where that is the config itself. */
  readonly artifact?: Json;
}

export interface Job {
  /** The same whenever this very measurement is asked for again, as after a crash. Letters, digits, `-` and `_`. */
  readonly id: string;
  readonly config: Config;
  /** The row of a data set that the config is scored on, for a prompt problem. */
  readonly row?: JsonObject;
  /** The task model's output on that row. A metric in code gets it in the config's place. */
  readonly output?: string;
  /** The run's retry policy, for an evaluator that is reached over a network. */
  readonly retrying?: Omit<RetryOptions, 'signal'>;
  readonly artifact?: Json;
  /** Seeds the evaluator's randomness, so that a noisy simulation repeats with the run's seed. */
  readonly seed: number;
}

/**
 * Measures configs. A config that fails is a result. An evaluator that can't start or can't be reached is
 * not: its methods then reject with EvaluatorUnavailable. An abort rejects at once with the signal's reason.
 */
export interface Evaluator {
  /** Finds out whether the evaluator can start, before anything is spent. */
  start(signal: AbortSignal): Promise<void>;
  inspect(config: Config, signal: AbortSignal): Promise<Inspection>;
  /** May be called several times at once. */
  evaluate(job: Job, signal: AbortSignal): Promise<Outcome>;
  /** Ends every wait for a retry. */
  retryNow?(): void;
  /** How many evaluations its workers can take at once just now. Each worker keeps the problem's own limit. */
  capacity?(): number | undefined;
}

/** An evaluator that holds threads, processes or connections. */
export interface Closable extends Evaluator {
  /** Ends them all. Work that is still in flight rejects. */
  close(): Promise<void>;
}

/** For each config, null if it keeps the problem's constraints, or a message that says what it breaks. */
export type ConstraintCheck = (configs: readonly Config[], signal: AbortSignal) => Promise<(string | null)[]>;

export class EvaluatorUnavailable extends Error {}

/** The inspection of an evaluator that can tell nothing without measuring. */
export function inspectNothing(_: Config, signal: AbortSignal): Promise<Inspection> {
  return signal.aborted ? Promise.reject(signal.reason as Error) : Promise.resolve({});
}

const MOST_QUEUED = 1000;

/** How many evaluations are handed to the evaluator at once.  */
export function inFlightFor(evaluator: Evaluator, { problem, settings }: RunState): number {
  if (evaluator.capacity?.() === undefined) return concurrencyOf(problem.evaluator, settings.concurrency);
  return settings.queueConcurrency ?? MOST_QUEUED;
}

/** Names one measurement of one config. Two copies of a log that went different ways share only the job's id. */
export function jobKey({ id, config }: Job): string {
  return `${id}-${deriveSeed(canonicalKey(config)).toString(36)}`;
}

export interface OpenEvaluator {
  readonly evaluator: Evaluator;
  readonly checkConstraints: ConstraintCheck;
  /** Ends every thread and process. Work that is still in flight rejects with EvaluatorUnavailable. */
  readonly close: () => Promise<void>;
}
