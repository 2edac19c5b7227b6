import type { EnteredResult, Entry } from '../engine/manual';
import type { Reply } from '../models/call';
import type { Connection } from '../models/connection';
import type { CallOptions, ModelRequest } from '../models/model';
import type { CallProgress } from '../models/progress';
import type { ConnectionReport } from '../models/test-connection';
import type { Config, Problem } from '../problem/schema';
import type { Trials } from '../run/candidate';
import type { ConfirmationPlan } from '../run/noise/confirmation';
import type { RevisionSummary } from '../run/revision';
import type { Settings } from '../run/settings/settings';
import type { RunEvent } from '../searches/events';
import type { Importance } from '../searches/pareto/proposers/builtin/surrogate/importance';
import type { Steering, Tried } from '../searches/table';

/** An attempt at a call that is under way, with the end of its text so far. */
export type Streaming = CallProgress & { readonly tail: string };

/** What happened in the worker since the last batch. */
export interface Batch {
  readonly events: readonly RunEvent[];
  /** The attempts that are under way, by their calls' ids. It is null if none has changed. */
  readonly streaming: ReadonlyMap<number, Streaming> | null;
}

export interface Connections {
  readonly connection: Connection | null;
  /** For the calls that evaluations make, if those go to another model. */
  readonly taskConnection?: Connection | null;
}

/** What the page wants done with a run. Any changes to its settings are made first. */
export type RunRequest =
  | ({ readonly type: 'start' | 'test'; readonly changes: Partial<Settings> } & Connections)
  | { readonly type: 'steer'; readonly steering: Steering }
  | { readonly type: 'revise'; readonly problem: Problem }
  /** Results that a person measured. The search goes on once no candidate waits. */
  | ({
      readonly type: 'enter';
      readonly changes: Partial<Settings>;
      readonly entries: readonly Entry[];
    } & Connections)
  | {
      readonly type: 'tryAgain' | 'measureAgain';
      readonly changes: Partial<Settings>;
      readonly ids: readonly number[];
    }
  /** Takes back results that a person entered. */
  | { readonly type: 'withdraw'; readonly results: readonly EnteredResult[] }
  /** Compares two candidates on fresh measurements, which needs no model. */
  | {
      readonly type: 'confirm';
      readonly changes: Partial<Settings>;
      readonly asked: Partial<ConfirmationPlan>;
    }
  | { readonly type: 'stop' };

export type Halt = 'pause' | 'finishAndPause' | 'stop';

/** What can be done to a run while it is going, from any tab. */
export type Order =
  | { readonly type: 'steer'; readonly steering: Steering }
  | { readonly type: 'halt'; readonly how: Halt }
  | { readonly type: 'retryNow' | 'retrySilent' };

/** The boundary between the page and a worker. A worker drives at most one run, until it is terminated. */
export interface EngineApi {
  /** Lets the worker ask `paretoscope serve` to run a command. */
  setServeToken(token: string): void;
  /** Stores a new run with any past trials, and resolves with its id. */
  create(
    problem: Problem,
    settings: Settings,
    trials?: Trials,
    place?: { readonly id: string; readonly name: string },
  ): Promise<string>;
  /** Becomes the run's one driver, taking it over from any other tab. */
  take(id: string, onBatch: (batch: Batch) => void): Promise<void>;
  /** Resolves when the run has stopped again, with whether the worker holds events that could not be stored. */
  perform(request: RunRequest): Promise<{ readonly unsaved: boolean }>;
  /** Acts on the request that is being performed. */
  obey(order: Order): Promise<void>;

  /** Stores a log file as a run, or another tool's run, whose further files are `others`. The notice says what was left out of it. */
  importLog(
    file: File,
    others: readonly File[],
  ): Promise<{ readonly id: string; readonly notice: string | null }>;
  duplicate(id: string): Promise<string>;
  fork(id: string, generation: number): Promise<string>;
  /** What going on with the problem would do to a stored run. Null if it is the run's own problem. */
  previewRevision(id: string, problem: Problem): Promise<RevisionSummary | null>;
  importances(id: string): Promise<Importance[]>;
  testConnection(connection: Connection): Promise<ConnectionReport>;
  /** `tryOut` and `ask` work outside any run. */
  tryOut(problem: Problem, config: Config, settings: Settings, connections: Connections): Promise<Tried>;
  ask(connection: Connection, request: ModelRequest, onText: CallOptions['onText']): Promise<Reply>;
  /** Aborts the work outside any run, including a command that `paretoscope serve` is running. */
  interrupt(): void;
}
