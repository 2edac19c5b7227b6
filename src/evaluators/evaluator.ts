import { canonicalKey, type Json, type JsonObject } from '../base/json';
import type { RetryOptions } from '../models/retry';
import { deriveSeed } from '../numeric/random';
import { concurrencyOf } from '../problem/evaluators/kinds';
import type { Config, Problem } from '../problem/schema';
import type { Failure, Outcome } from '../run/candidate';
import type { Fingerprint } from '../run/setup/fingerprint';
import type { RunState } from '../run/state/state';
import type { QueueStatus } from './queue/status';

/** What an evaluator knows of its problem. */
export type Task = Pick<Problem, 'name' | 'parameters' | 'objectives' | 'requirements' | 'steps'>;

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

/** The id of a job that is measured outside any run begins with this. */
export const TRY_PREFIX = 'try-';

export interface Job {
  /** The same whenever this very measurement is asked for again, as after a crash. Letters, digits, `-` and `_`. */
  readonly id: string;
  readonly config: Config;
  /** The row of a data set that the config is scored on, for a prompt problem. */
  readonly row?: JsonObject;
  /** The training rows that are written out in the config as its few-shot examples. */
  readonly examples?: JsonObject[];
  /** The task model's output on that row. A scorer in code gets it in the config's place. */
  readonly output?: string;
  /** The run's retry policy, for an evaluator that is reached over a network. */
  readonly retrying?: Omit<RetryOptions, 'signal'>;
  readonly artifact?: Json;
  /** Seeds the evaluator's randomness, so that a noisy simulation repeats with the run's seed. */
  readonly seed: number;
  /** Present if the problem has steps. */
  readonly reporting?: Reporting;
}

/** How an evaluation in steps tells of its progress, and learns that it is to stop. */
export interface Reporting {
  /** Throws at once if `readReport` refuses the report. Otherwise it resolves when `stopped` has the decision. */
  readonly report: (step: unknown, values: unknown) => Promise<void>;
  /** After an abort, `evaluate` should end soon. Whatever it then gives or throws is ignored. */
  readonly stopped: AbortSignal;
}

/**
 * The contract of every kind of evaluator. A config that fails is a result. If the evaluator can't start or can't
 * be reached, its methods reject with EvaluatorUnavailable. An abort rejects at once with the signal's reason.
 */
export interface Evaluator {
  /** Finds out whether the evaluator can start, before anything is spent. */
  readonly start?: (signal: AbortSignal) => Promise<unknown>;
  /** What it measures with just now, or null if that can't be known, as for a queue without workers. */
  readonly fingerprint?: (signal: AbortSignal) => Promise<Fingerprint | null>;
  readonly inspect?: (config: Config, signal: AbortSignal) => Promise<Inspection>;
  /** May be called several times at once. */
  readonly evaluate: (job: Job, signal: AbortSignal) => Promise<Outcome>;
  /** Ends every wait for a retry. */
  readonly retryNow?: () => void;
  /** How many evaluations a queue's workers can take just now. Each worker keeps the problem's own limit. */
  readonly capacity?: () => number | undefined;
  readonly queueStatus?: () => QueueStatus | undefined;
  /** Ends its threads, processes and connections. No call is in flight by then. */
  readonly close?: () => Promise<unknown>;
}

/** For each config, null if it keeps the problem's constraints, or a message that says what it breaks. */
export type ConstraintCheck = (configs: readonly Config[], signal: AbortSignal) => Promise<(string | null)[]>;

export class EvaluatorUnavailable extends Error {}

/** The problem with only the objectives that its evaluator gives. */
export function asEvaluated(problem: Problem): Problem {
  const { objectives, computedObjectives = [] } = problem;
  return { ...problem, objectives: objectives.filter(({ name }) => !computedObjectives.includes(name)) };
}

const MOST_QUEUED = 1000;

/** How many evaluations are handed to the evaluator at once. */
export function inFlightFor(evaluator: Evaluator, { problem, settings }: RunState): number {
  if (evaluator.capacity?.() === undefined) return concurrencyOf(problem.evaluator, settings.concurrency);
  return settings.queueConcurrency ?? MOST_QUEUED;
}

/** Names one measurement of one config. The id alone does not, since two copies of a log may give it to different configs. */
export function jobKey({ id, config }: Job): string {
  return `${id}-${deriveSeed(canonicalKey(config)).toString(36)}`;
}

export interface OpenEvaluator {
  readonly evaluator: Required<Evaluator>;
  readonly checkConstraints: ConstraintCheck;
  /** Ends every thread and process. Work that is still in flight rejects with EvaluatorUnavailable. */
  readonly close: () => Promise<void>;
}
