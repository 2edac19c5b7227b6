import type { Retry } from '../../models/call';

/** One finished evaluation on the run's timeline. */
export interface Span {
  readonly candidate: number;
  /** When it ended, in time spent running. */
  readonly endMs: number;
  /** When it ended, on the clock. */
  readonly time: number;
  readonly durationMs: number;
  readonly worker: string | null;
}

export interface EvaluationState {
  /** Evaluations that have a result. */
  readonly evaluations: number;
  /** Evaluations that have a result, or that hold a place in the budget without one yet. */
  readonly reservedEvaluations: number;
  readonly spans: readonly Span[];
  /** The latest retry of each evaluation that is in flight, by candidate. */
  readonly evaluationRetries: ReadonlyMap<number, Retry & { readonly time: number }>;
  /** The candidates that wait to be tried or measured again, each with its cached twins. */
  readonly requeued: ReadonlyMap<number, readonly number[]>;
  /** How often candidates have been queued again. */
  readonly requeueings: number;
  /** The cache: the candidate that was measured for each canonical key of an artifact. */
  readonly artifacts: ReadonlyMap<string, number>;
  readonly cacheHits: number;
}

export const NO_EVALUATIONS: EvaluationState = {
  evaluations: 0,
  reservedEvaluations: 0,
  spans: [],
  evaluationRetries: new Map(),
  requeued: new Map(),
  requeueings: 0,
  artifacts: new Map(),
  cacheHits: 0,
};
