import type { Retry } from '../../models/call';
import type { Problem } from '../../problem/schema';
import type { Guidance } from '../../searches/pareto/state/guidance';
import type { Evolution } from '../../searches/prompt/state/state';
import type { Candidate, Insight, ValidCandidate } from '../candidate';
import type { Stop } from '../limits/stop';
import { usesModel } from '../settings/proposers';
import type { Settings } from '../settings/settings';
import type { Call, Charge } from './calls';
import type { Span } from './evaluations';
import type { Generation } from './generations';

/** The constraint guide in force, and the round that wrote it. */
export interface Guide {
  readonly insight: Insight;
  /** Valid candidates in that round. */
  readonly valid: number;
  /** Candidates in the run at that time. */
  readonly candidates: number;
}

/** Everything that is known about a run. It is computed from the log alone. */
export interface RunState {
  readonly id: string;
  readonly problem: Problem;
  readonly settings: Settings;
  /** The number of the last event, and its time unless it steered a going run. */
  readonly seq: number;
  readonly time: number;
  readonly status: 'new' | 'running' | Stop['status'];
  readonly stop: Stop | null;
  /** Time spent running, up to the last event. */
  readonly elapsedMs: number;

  /** The candidate with id n is at index n - 1. */
  readonly candidates: readonly Candidate[];
  readonly generations: readonly Generation[];
  /** In the order of admission. */
  readonly front: readonly ValidCandidate[];
  /** The ids of the failed candidates, ascending. */
  readonly failed: readonly number[];
  /** The ids of those that wait for their first result, ascending. */
  readonly unsettled: ReadonlySet<number>;
  readonly spans: readonly Span[];
  /** The candidate for each canonical key of a config. Null for the problem's example. */
  readonly seen: ReadonlyMap<string, number | null>;
  /** The candidate for each identity that the evaluator's `key` gave. */
  readonly keys: ReadonlyMap<string, number>;
  /** The measured candidate for each canonical key of an artifact. */
  readonly artifacts: ReadonlyMap<string, number>;
  /** The candidates that wait to be tried or measured again, each with its cached twins. */
  readonly requeued: ReadonlyMap<number, readonly number[]>;
  /** The latest retry of each evaluation that is in flight, by candidate. */
  readonly evaluationRetries: ReadonlyMap<number, Retry & { readonly time: number }>;
  /** How often candidates were queued again. */
  readonly revisions: number;

  /** Evaluations that have a result. */
  readonly evaluations: number;
  /** Those, and the evaluations that hold a place in the budget without one yet. */
  readonly reservedEvaluations: number;
  readonly cacheHits: number;
  /** Finished generations in a row that reserved no evaluation. */
  readonly idleGenerations: number;

  /** What prompts may use. Provisional insights are only in `generations` and `candidates`. */
  readonly guide: Guide | null;
  readonly performance: Insight | null;
  /** How many candidates there were when provisional insights were last written. */
  readonly summarised: number;

  /** The call with id n is at index n - 1. */
  readonly calls: readonly Call[];
  /** The latest call for each key. */
  readonly callsByKey: ReadonlyMap<string, number>;
  /** What counts against the ceilings: reported usage, and reservations where none was reported. */
  readonly charged: Charge;

  readonly guidance: Guidance;
  /** Only for a prompt problem, whose evaluations are metric calls. */
  readonly evolution: Evolution | null;
}

/** The model that was called last, while a model is the run's proposer. */
export function lastModel({ settings, calls }: RunState): string | undefined {
  return usesModel(settings.proposer) ? calls.findLast(({ kind }) => kind !== 'task')?.model : undefined;
}
