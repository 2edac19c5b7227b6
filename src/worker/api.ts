import type { Connection } from '../models/connection';
import type { ConnectionReport } from '../models/test-connection';
import type { Problem } from '../problem/schema';
import type { RunEvent } from '../run/events';
import type { Settings } from '../run/settings';

/** What happened in the worker since the last batch. */
export interface Batch {
  readonly events: readonly RunEvent[];
  /** The end of the reply that is streaming in, if it has grown. */
  readonly streaming: { readonly call: number; readonly tail: string; readonly length: number } | null;
}

/** The boundary between the page and a worker, which drives one run. */
export interface EngineApi {
  /** Resolves with the run's id. Batches begin with its first event. */
  create(problem: Problem, settings: Settings, onBatch: (batch: Batch) => void): Promise<string>;
  /** Starts or resumes, and resolves when the run has stopped again. */
  start(changes: Partial<Settings>, connection: Connection | null): Promise<void>;
  pause(): Promise<void>;
  stop(): Promise<void>;
  retryNow(): void;
  testConnection(connection: Connection): Promise<ConnectionReport>;
}
