import type { CallFailure, CallKind, Digest, Price, ProposalKind, Reply, Retry } from '../../models/call';
import type { Config, Problem } from '../../problem/schema';
import type { Guidance } from '../../searches/pareto/state/guidance';
import type { Evolution } from '../../searches/prompt/state/state';
import type { Candidate, FailedCandidate, Insight, Proposal, ValidCandidate } from '../candidate';
import type { Stop } from '../limits/stop';
import type { Reservation } from '../log/events';
import { usesModel } from '../settings/proposers';
import type { Settings } from '../settings/settings';

/** One request for candidates, and what became of them. */
export interface Round {
  readonly generation: number;
  readonly index: number;
  readonly kind: ProposalKind | 'seeds' | 'import' | 'user';
  readonly proposals: readonly Proposal[];
  readonly unreadable: string | null;
  /** The round's candidates are `admitted` consecutive ids, from `firstCandidate`. */
  readonly firstCandidate: number;
  readonly admitted: number;
  /** Proposals that had been seen before. `of` is null for the problem's example. */
  readonly repeats: readonly { readonly config: Config; readonly of: number | null }[];
  /** Its insights are written, and nothing more happens in it. */
  readonly closed: boolean;
}

export interface Generation {
  readonly index: number;
  readonly rounds: readonly Round[];
  readonly finished: boolean;
  /** The constraint guide, if this generation wrote one. */
  readonly guide: Insight | null;
  readonly performance: Insight | null;
}

export interface Call {
  readonly id: number;
  readonly key: string;
  readonly kind: CallKind;
  readonly generation: number;
  readonly round: number;
  readonly provider: string;
  readonly model: string;
  readonly system: string;
  readonly prompt: string;
  /** With it, the two texts above may have been left out. */
  readonly digest?: Digest;
  readonly reserved: Reservation;
  readonly price: Price | null;
  readonly startedAt: number;
  readonly endedAt: number | null;
  readonly retries: readonly (Retry & { readonly time: number })[];
  readonly status: 'calling' | 'answered' | 'failed' | 'interrupted';
  readonly reply: Reply | null;
  readonly failure: { readonly reason: CallFailure; readonly message: string } | null;
}

/** One finished evaluation on the run's timeline. */
export interface Span {
  readonly candidate: number;
  /** In time spent running, and on the clock. */
  readonly endMs: number;
  readonly time: number;
  readonly durationMs: number;
  readonly worker: string | null;
}

export interface Charge {
  readonly tokens: number;
  readonly costUsd: number;
}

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

export function isValid(candidate: Candidate): candidate is ValidCandidate {
  return candidate.status === 'valid';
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

export function evaluationsSpentOn({ author, sameAs, measurements, earlierFailures }: Candidate): number {
  if (sameAs !== null) return 0;
  const results = measurements.reduce((sum, outcome) => sum + (outcome ? 1 : 0), earlierFailures.length);
  return author === 'import' ? Math.max(0, results - 1) : results;
}

export function candidateById(state: RunState, id: number): Candidate | undefined {
  return state.candidates[id - 1];
}

export function latestFailures(state: RunState, count: number): FailedCandidate[] {
  return state.failed
    .slice(-count)
    .flatMap((id) => candidateById(state, id) ?? [])
    .filter(isFailed);
}

export function pendingIn(state: RunState): Candidate[] {
  return [...state.unsettled].flatMap((id) => candidateById(state, id) ?? []);
}

/** The candidates of consecutive rounds. */
export function candidatesIn(state: RunState, rounds: readonly Round[]): readonly Candidate[] {
  const [first] = rounds;
  const last = rounds.at(-1);
  if (!first || !last) return [];
  return state.candidates.slice(first.firstCandidate - 1, last.firstCandidate - 1 + last.admitted);
}

export function lastRound(state: RunState): Round | undefined {
  return state.generations.at(-1)?.rounds.at(-1);
}

export function importedCount({ generations: [first] }: RunState): number {
  return (first?.rounds ?? []).reduce(
    (sum, { kind, admitted }) => sum + (kind === 'import' ? admitted : 0),
    0,
  );
}

/** The round's next proposal that admission has not yet seen. */
export function nextProposal(round: Round): Proposal | undefined {
  return round.proposals[round.admitted + round.repeats.length];
}

/** How many of the rounds' proposals had been seen before. */
export function duplicatesIn(rounds: readonly Round[]): number {
  return rounds.reduce((sum, { repeats }) => sum + repeats.length, 0);
}

/** The model that was called last, while a model is the run's proposer. */
export function lastModel({ settings, calls }: RunState): string | undefined {
  return usesModel(settings.proposer) ? calls.findLast(({ kind }) => kind !== 'task')?.model : undefined;
}
