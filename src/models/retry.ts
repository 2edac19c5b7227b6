import { retryReasonSchema, type RetryPolicy, type RetryReason } from './call';
import { SYSTEM_CLOCK, type Clock } from './clock';
import { CallFault } from './errors/fault';
import type { CallOptions } from './model';

export type RetryOptions = Omit<CallOptions, 'onText'>;

/** One request. Its signal aborts when the attempt is over, for whatever cause. */
export type Attempt<Result> = (signal: AbortSignal) => Promise<Result>;

/** The retry policy for all calls to one server. */
export interface Retrier {
  /**
   * Repeats an attempt that throws a temporary `CallFault`, and rejects with the last one. Any other
   * error goes straight through, and an abort rejects with the signal's reason.
   */
  run<Result>(attempt: Attempt<Result>, options: RetryOptions): Promise<Result>;
  /** Ends every wait. */
  retryNow(): void;
}

const POLL_MS = 1000;
/** For this long after an outage a lost connection uses no retry, since a network is up before its routes work. */
const GRACE_MS = 10_000;

export function createRetrier(clock: Clock = SYSTEM_CLOCK): Retrier {
  let limitedUntil = 0;
  /** How often "retry now" was asked for. */
  let skips = 0;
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
  async function waitOutRateLimit(signal: AbortSignal): Promise<void> {
    let until;
    do {
      until = limitedUntil;
      await sleepUntil(until, signal);
    } while (until !== limitedUntil);
  }

  /** Ends early at any "retry now" since `skipsBefore`. */
  async function waitForNetwork(skipsBefore: number, signal: AbortSignal): Promise<void> {
    while (skips === skipsBefore) {
      await sleepUntil(clock.now() + POLL_MS, signal);
      if (!clock.isOffline()) return;
    }
  }

  async function run<Result>(attempt: Attempt<Result>, options: RetryOptions): Promise<Result> {
    const { signal, policy } = options;
    const used = { rateLimits: 0, others: 0 };
    let graceUntil = -Infinity;
    while (true) {
      await waitOutRateLimit(signal);
      const outcome = await attemptInTime(attempt, options, clock);
      if (outcome.kind === 'done') return outcome.result;
      if (outcome.kind === 'timedOut') {
        await options.onTimeout?.({ limitMs: policy.timeoutMs, attempt: used.rateLimits + used.others + 1 });
      }
      signal.throwIfAborted();

      const { fault } = outcome;
      const reason = retryReasonSchema.safeParse(fault.reason).data;
      // "Retry now" may come while the retry is still being announced.
      const skipsBefore = skips;
      const unused = { attempt: used.others + 1, maxRetries: policy.retries };
      if (reason !== undefined && fault.sendAgain) {
        await options.onRetry?.({ ...unused, delayMs: 0, reason, detail: fault.message });
        continue;
      }
      if (isNetworkReason(reason) && (outcome.slept || (clock.isOffline() && !wasRefused(fault)))) {
        await options.onRetry?.({ ...unused, delayMs: 0, reason, detail: fault.message, offline: true });
        await waitForNetwork(skipsBefore, signal);
        graceUntil = clock.now() + GRACE_MS;
        continue;
      }
      if (reason === 'connectionLost' && clock.now() < graceUntil) {
        await sleepUntil(clock.now() + POLL_MS, signal);
        continue;
      }

      const limited = asksForPatience(fault);
      const maxRetries = limited && policy.retries > 0 ? policy.rateLimitRetries : policy.retries;
      const count = limited ? ++used.rateLimits : ++used.others;
      if (reason === undefined || count > maxRetries) throw fault;

      const delayMs = delayAfter(fault, count, policy, clock.jitter());
      const due = clock.now() + delayMs;
      if (limited) limitedUntil = Math.max(limitedUntil, due);
      await options.onRetry?.({ attempt: count, maxRetries, delayMs, reason, detail: fault.message });
      if (skips === skipsBefore) await sleepUntil(due, signal);
    }
  }

  return {
    run,
    retryNow() {
      skips += 1;
      limitedUntil = 0;
      for (const wake of sleepers) wake();
    },
  };
}

function isNetworkReason(reason: RetryReason | undefined): reason is RetryReason {
  return reason === 'connectionLost' || reason === 'streamInterrupted' || reason === 'timeout';
}

/** An overload passes as a rate limit does, in a minute and not in a second. Gemini reports its own as a 503. */
function asksForPatience({ reason, status, message }: CallFault): boolean {
  if (reason === 'rateLimit' || reason === 'overloaded') return true;
  return status === 503 && /model is overloaded|high demand/i.test(message);
}

/** A refused connection is no outage: the host was reached, and may be this machine under another name. */
function wasRefused(fault: CallFault): boolean {
  return fault.message.includes('ECONNREFUSED');
}

function delayAfter(fault: CallFault, count: number, policy: RetryPolicy, jitter: number): number {
  if (fault.waitMs !== undefined) return Math.ceil(Math.min(fault.waitMs, policy.maxRateLimitWaitMs));
  const cap = asksForPatience(fault) ? policy.maxRateLimitWaitMs : policy.maxBackoffMs;
  const doubled = policy.backoffMs * 2 ** Math.min(count - 1, 50);
  return Math.round(Math.min(doubled, cap) * (1 - jitter / 4));
}

type Outcome<Result> =
  | { readonly kind: 'done'; readonly result: Result }
  | { readonly kind: 'failed' | 'timedOut'; readonly fault: CallFault; readonly slept: boolean };

/** Ends at the time limit or the abort, even if the attempt ignores its signal. */
async function attemptInTime<Result>(
  attempt: Attempt<Result>,
  { signal, policy }: RetryOptions,
  clock: Clock,
): Promise<Outcome<Result>> {
  signal.throwIfAborted();
  const over = new AbortController();
  const endWatch = clock.watchForSleep();
  const end = (): void => over.abort();
  const interrupted = new Promise<Outcome<Result>>((resolve) => {
    const detail = `No complete answer came within ${policy.timeoutMs / 1000} s.`;
    over.signal.addEventListener('abort', () =>
      resolve({ kind: 'timedOut', fault: new CallFault('timeout', detail), slept: endWatch() }),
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
    if (error instanceof CallFault) return { kind: 'failed', fault: error, slept: endWatch() };
    throw error;
  } finally {
    cancel?.();
    endWatch();
    signal.removeEventListener('abort', end);
    end();
  }
}
