import { retryReasonSchema, type Retry, type RetryPolicy, type Timeout } from '../run/calls';
import { SYSTEM_CLOCK, type Clock } from './clock';
import { Fault } from './fault';

export interface RetryOptions {
  readonly signal: AbortSignal;
  readonly policy: RetryPolicy;
  readonly onRetry?: (retry: Retry) => Promise<void>;
  readonly onTimeout?: (timeout: Timeout) => Promise<void>;
}

/** One request. Its signal aborts when the attempt is over, for whatever cause. */
export type Attempt<Result> = (signal: AbortSignal) => Promise<Result>;

/** The retry policy for all calls to one server. */
export interface Retrier {
  /**
   * Repeats an attempt that throws a Fault which may pass, and rejects with the last Fault. Any other
   * error goes straight through, and an abort rejects with the signal's reason.
   */
  run<Result>(attempt: Attempt<Result>, options: RetryOptions): Promise<Result>;
  /** Ends every wait. */
  retryNow(): void;
}

export function createRetrier(clock: Clock = SYSTEM_CLOCK): Retrier {
  let limitedUntil = 0;
  let hurries = 0;
  const sleepers = new Set<() => void>();

  async function sleepUntil(time: number, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    const ms = time - clock.now();
    if (ms <= 0) return;
    await new Promise<void>((resolve) => {
      const cancel = clock.after(ms, wake);
      function wake(): void {
        cancel();
        sleepers.delete(wake);
        signal.removeEventListener('abort', wake);
        resolve();
      }
      sleepers.add(wake);
      signal.addEventListener('abort', wake);
    });
    signal.throwIfAborted();
  }

  /** Another call may extend the limit while this one waits for it. */
  async function passRateLimit(signal: AbortSignal): Promise<void> {
    let passed;
    do {
      passed = limitedUntil;
      await sleepUntil(passed, signal);
    } while (passed !== limitedUntil);
  }

  async function run<Result>(attempt: Attempt<Result>, options: RetryOptions): Promise<Result> {
    const { signal, policy } = options;
    const used = { rateLimits: 0, others: 0 };
    while (true) {
      await passRateLimit(signal);
      const outcome = await attemptInTime(attempt, options, clock);
      if (outcome.kind === 'done') return outcome.result;
      if (outcome.kind === 'late') {
        await options.onTimeout?.({ limitMs: policy.timeoutMs, attempt: used.rateLimits + used.others + 1 });
      }
      signal.throwIfAborted();

      const { fault } = outcome;
      const reason = retryReasonSchema.safeParse(fault.reason).data;
      const limited = reason === 'rateLimit';
      const maxRetries = limited && policy.retries > 0 ? policy.rateLimitRetries : policy.retries;
      const count = limited ? ++used.rateLimits : ++used.others;
      if (reason === undefined || count > maxRetries) throw fault;

      const delayMs = delayAfter(fault, count, policy, clock.jitter());
      const due = clock.now() + delayMs;
      if (limited) limitedUntil = Math.max(limitedUntil, due);
      // "Retry now" may come while the retry is still being announced.
      const hurriesBefore = hurries;
      await options.onRetry?.({ attempt: count, maxRetries, delayMs, reason, detail: fault.message });
      if (hurries === hurriesBefore) await sleepUntil(due, signal);
    }
  }

  return {
    run,
    retryNow() {
      hurries += 1;
      limitedUntil = 0;
      for (const wake of sleepers) wake();
    },
  };
}

function delayAfter(fault: Fault, count: number, policy: RetryPolicy, jitter: number): number {
  if (fault.waitMs !== undefined) return Math.ceil(Math.min(fault.waitMs, policy.maxRateLimitWaitMs));
  const cap = fault.reason === 'rateLimit' ? policy.maxRateLimitWaitMs : policy.maxBackoffMs;
  const doubled = policy.backoffMs * 2 ** Math.min(count - 1, 50);
  return Math.round(Math.min(doubled, cap) * (1 - jitter / 4));
}

type Outcome<Result> =
  | { readonly kind: 'done'; readonly result: Result }
  | { readonly kind: 'failed' | 'late'; readonly fault: Fault };

/** Ends at the time limit or the abort, even if the attempt ignores its signal. */
async function attemptInTime<Result>(
  attempt: Attempt<Result>,
  { signal, policy }: RetryOptions,
  clock: Clock,
): Promise<Outcome<Result>> {
  signal.throwIfAborted();
  const over = new AbortController();
  const end = (): void => over.abort();
  const interrupted = new Promise<Outcome<Result>>((resolve) => {
    const detail = `No complete answer came within ${policy.timeoutMs / 1000} s.`;
    over.signal.addEventListener('abort', () =>
      resolve({ kind: 'late', fault: new Fault('timeout', detail) }),
    );
  });
  const cancel = policy.timeoutMs > 0 ? clock.after(policy.timeoutMs, end) : undefined;
  signal.addEventListener('abort', end);
  try {
    const done = attempt(over.signal).then((result) => ({ kind: 'done' as const, result }));
    const outcome = await Promise.race([interrupted, done]);
    // A result that has arrived is paid for, so an abort does not discard it.
    if (outcome.kind !== 'done') signal.throwIfAborted();
    return outcome;
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof Fault) return { kind: 'failed', fault: error };
    throw error;
  } finally {
    cancel?.();
    signal.removeEventListener('abort', end);
    end();
  }
}
