import type { JsonObject } from '../base/json';
import type { CallFailure, Effort, Reply, Retry, RetryPolicy, Timeout } from './call';

export interface ModelRequest {
  readonly system: string;
  readonly prompt: string;
  readonly maxOutputTokens: number;
  /**
   * The JSON Schema of the reply, an object. Each provider gets as much of it as it takes. The prompt also
   * describes the shape, so a provider that refuses the schema is asked again without it.
   */
  readonly schema?: JsonObject;
  /** Sent only when the user set one. */
  readonly temperature?: number;
  /** Without it, the model thinks as much as it does by default. */
  readonly effort?: Effort;
  /** Later calls begin with this many characters of the system text and the prompt, so those are worth caching. */
  readonly stableLength?: number;
}

export interface CallOptions {
  /** Interrupts the request or the wait at once. The call then rejects with the signal's reason. */
  readonly signal: AbortSignal;
  readonly policy: RetryPolicy;
  /** Awaited before each wait. If it throws, the call rejects with that error and is not sent again. */
  readonly onRetry?: (retry: Retry) => Promise<void>;
  /** Awaited after each attempt that timed out, whether or not a retry follows. */
  readonly onTimeout?: (timeout: Timeout) => Promise<void>;
  /** The current attempt's text so far, as it streams in. Empty when an attempt begins, and told again at each sign of thinking. */
  readonly onText?: (text: string, thinking?: boolean) => void;
}

/** One model at one provider. */
export interface Model {
  readonly provider: string;
  readonly name: string;
  /** Rejects with a ModelError when the cause is never retried, or the retries have run out. */
  ask(request: ModelRequest, options: CallOptions): Promise<Reply>;
  /** Ends every wait for a retry or a rate limit. */
  retryNow(): void;
  /** Gives up each attempt that has long been silent, and sends its call again. */
  retrySilent?(): void;
}

/** Why a call failed for good. The message says what happened and what to do, and never holds the key. */
export class ModelError extends Error {
  constructor(
    readonly reason: CallFailure,
    message: string,
  ) {
    super(message);
  }
}
