import type { z } from 'zod';
import type { ConstraintCheck } from '../evaluators/evaluator';
import type { FrontSnapshot } from '../pareto/front';
import type { Fault } from '../problem/checking/faults';
import type { Config, Problem, StoredProblem } from '../problem/schema';
import type { Trials, ValidCandidate } from '../run/candidate';
import type { RunStop } from '../run/limits/stop';
import type { LoggedEvent } from '../run/log/event-table';
import type { CommonEvent, Recordable } from '../run/log/events';
import type { ConfirmationPlan } from '../run/noise/confirmation';
import type { RevisionSummary } from '../run/revision';
import type { SettingTable } from '../run/settings/setting';
import type { Settings } from '../run/settings/settings';
import type { SearchLog } from '../run/state/fold';
import type { RunState, SearchState } from '../run/state/state';
import type { Context, TryContext, Work } from './context';
import type { Estimate } from './estimate';

/** What a search calls things on screen. */
export interface SearchWords {
  /** The unit of its budget. */
  readonly evaluation: string;
  readonly generation: string;
  /** What a candidate is made of. */
  readonly config: string;
  /** What a chart says while the front is empty, if that is not for want of a valid candidate. */
  readonly emptyFront?: string;
  /** One sentence on why the best candidate is the best. */
  readonly whyBest: string;
}

/** One kind of call that a search makes to a model. */
export interface CallKind {
  /** Completes "asking the model for". */
  readonly purpose: string;
  /** The call goes to the task model, and not to the model that proposes. */
  readonly toTaskModel?: true;
  /** The call is part of an evaluation, so there are too many of them to announce each. */
  readonly partOfEvaluation?: true;
}

/** The settings that a run is to go on with, and the names of its models where they are known. */
export interface ScoringParts {
  readonly settings: Omit<Settings, 'seed'>;
  readonly model?: string;
  readonly taskModel?: string;
}

/** What a revised problem would do to a run, and the event that makes it so. */
export interface RevisionPlan<Own> extends RevisionSummary {
  readonly event: Recordable<Own>;
}

/** What came of a try, for a terminal. */
export type TriedText = Readonly<{ text: string; failed: boolean }>;

/**
 * The contract that a search meets to run in the engine. Shared code asks a search through this, and never
 * asks which search it serves. `Own` is the union of its events, `Steering` is what a person can put into its
 * runs, and `Tried` is what comes of trying a problem outside any run.
 *
 * A method that is asked for something which the search can't do throws a `RunRefused` with the reason.
 */
export interface Search<Own extends LoggedEvent, Steering, Tried> extends SearchLog {
  readonly words: SearchWords;
  readonly calls: Readonly<Record<string, CallKind>>;
  /** Its candidates come from the proposer that the settings name, so it can also run without a model. */
  readonly usesProposers: boolean;
  /** Its evaluations call a model, which may be another than the one that proposes. */
  readonly usesTaskModel: boolean;
  /** Why its candidates can't be tried or measured again, or null if they can. */
  readonly objectionToRequeueing: string | null;
  /** Why its runs can't start from past trials, or null if they can. */
  readonly objectionToImporting: string | null;

  /** The schema of its problems as a log holds them. */
  readonly problemSchema: z.ZodType<StoredProblem>;
  /** What is wrong with a problem from a log, also beyond the schema. */
  faultsInProblem(raw: unknown): readonly Fault[];

  /** The settings that only its runs have, beside those of every run. */
  readonly settings: SettingTable;
  /** The defaults that depend on the search, given the settings that the user named. */
  defaultSettings(problem: Problem, given: Partial<Settings>, hasModel: boolean): Partial<Settings>;
  /** Why the problem can't be run with these settings, or null if it can. */
  objectionToSettings(settings: Omit<Settings, 'seed'>, problem: Problem): string | null;
  /** Why results with these settings and models could not be compared with those that the run has, or null. */
  objectionToScoring?(state: RunState, parts: ScoringParts): string | null;
  /** The least that a ceiling which stopped the run must be raised to, if the search can tell. */
  ceilingsNeeded?(state: RunState): Partial<Pick<Settings, 'maxCostUsd' | 'maxTokens'>>;
  /** Why no run of the problem with these settings could confirm a gain over its seed, or null. */
  objectionToConfirming?(problem: Problem, settings: Settings): string | null;
  estimate(problem: Problem, settings: Omit<Settings, 'seed'>): Estimate;

  /** Takes the steps that the state calls for, from any place in a log, until it throws a `RunStop`. */
  loop(context: Context<Own>): Promise<never>;
  /** Finds out whether a changed set-up has moved the results, after candidates were measured outside the loop. */
  compareSetups?(context: Context<Own>): Promise<void>;
  /** What the latest change of set-up means for the run's results, in a sentence or two. */
  describeSetupChange?(state: RunState): string | null;
  /** The stop for a goal that the run has reached, such as a target, or null. */
  goalReached(state: RunState): RunStop | null;
  /** The event for a steering, or null if the run has it already. */
  steer(state: RunState, steering: Steering): Recordable<Own> | null;
  /** The steerings that give a fork what is in force in the run that it came from. The fork skips any that it refuses. */
  steeringsToFork(source: RunState, fork: RunState): Steering[];
  /** The steerings that withdraw each candidate which the user added, and which is not measured yet. */
  withdrawals(state: RunState): Steering[];
  /** Plans going on with another problem, whose constraints `check` holds. Null if it is the same problem. */
  planRevision(state: RunState, problem: Problem, check: ConstraintCheck): Promise<RevisionPlan<Own> | null>;
  /** The work that takes past results into a run that has not begun. */
  importTrials?(state: RunState, trials: Trials): Work<Own>;
  /** The work that gives a verdict on the best candidate so far, and leaves the search where it is. */
  test(state: RunState, asked?: Partial<ConfirmationPlan>): Work<Own>;
  /** The evaluations that `test` would reserve, in a search that can compare any two candidates. Throws a `RunRefused`. */
  evaluationsToTest?(state: RunState, asked: Partial<ConfirmationPlan>): number;
  /** Measures one config outside any run, to check a problem. Rejects if the evaluator can't start. */
  tryOut(problem: Problem, config: Config, settings: Settings, context: TryContext): Promise<Tried>;
  describeTried(problem: Problem, tried: Tried): TriedText;

  /** The best candidate of the run, or of the run as it stood at the end of a generation. */
  best(
    state: RunState,
    then?: { generation: number; front: FrontSnapshot<ValidCandidate> },
  ): ValidCandidate | null;
  /** The evaluations spent by the end of a generation, if the candidates' measurements don't show it. */
  evaluationsBy?(state: RunState, generation: number): number | undefined;
  /** Its own state at the end of a past generation, if its best or its verdict depends on that. */
  stateUpTo?(state: RunState, generation: number): SearchState;
  /** Whether its test has shown a gain over the seed. Without it, the candidates' results decide that. */
  beatsSeed?(state: RunState): boolean;
  /** The conclusion of its test, for people. */
  describeVerdict?(state: RunState): { readonly headline: string; readonly text: string } | null;
  /** The fields that it adds to the result's JSON, and to each candidate there. */
  result?(state: RunState): object;
  candidateResult?(state: RunState, id: number): object;
  /** The fields of `candidateResult` that get a column in a table of candidates. */
  readonly candidateColumns?: readonly string[];
  /** The result for a terminal, if the usual table of the front does not suit it. */
  describeResult?(state: RunState): string;
  /** A line of progress for a terminal, or null for an event that is not worth one. */
  describeProgress(state: RunState, event: CommonEvent | Own): string | null;
}
