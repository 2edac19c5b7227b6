import { setImmediate as settle } from 'node:timers/promises';
import { expect, it, vi } from 'vitest';
import { testClock } from '../test-support/provider-harness';
import { DEFAULT_RETRY_POLICY } from './call';
import { CallFault } from './errors/fault';
import { createRetrier } from './retry';

function setUp(clock = testClock(60_000)) {
  const retrier = createRetrier(clock);
  const retries = [];
  const stop = new AbortController();
  const onRetry = async (retry) => void retries.push(retry);
  const run = (attempt, policy = {}, options = {}) =>
    retrier.run(attempt, {
      signal: stop.signal,
      policy: { ...DEFAULT_RETRY_POLICY, ...policy },
      onRetry,
      ...options,
    });
  return { clock, retrier, retries, stop, run, delays: () => retries.map((retry) => retry.delayMs) };
}
const fault = (reason, waitMs) => new CallFault(reason, 'why', { waitMs });
const always = (error) => vi.fn(() => Promise.reject(error));
const failing = (...faults) =>
  vi.fn(async () => (faults.length > 0 ? Promise.reject(faults.shift()) : 'done'));
const never = () => new Promise(() => {});

it('doubles the wait up to the cap, and then rejects with the last fault', async () => {
  const { run, delays, clock } = setUp();
  await expect(run(always(fault('serverError')), { retries: 7 })).rejects.toMatchObject({
    reason: 'serverError',
  });
  expect(delays()).toEqual([500, 1000, 2000, 4000, 8000, 10_000, 10_000]);
  expect([clock.now(), clock.pending()]).toEqual([35_500, 0]);
});

it('takes up to a quarter off a wait as jitter', async () => {
  const { run, delays } = setUp({ ...testClock(60_000), jitter: () => 0.8 });
  await run(failing(fault('overloaded')));
  expect(delays()).toEqual([400]);
});

it('counts rate limits apart from other retries, and patiently', async () => {
  const { run, retries } = setUp();
  const limits = Array.from({ length: 12 }, () => fault('rateLimit'));
  expect(await run(failing(fault('serverError'), ...limits, fault('connectionLost')))).toBe('done');
  expect(retries.slice(-2)).toEqual([
    { attempt: 12, maxRetries: 12, delayMs: 60_000, reason: 'rateLimit', detail: 'why' },
    { attempt: 2, maxRetries: 2, delayMs: 1000, reason: 'connectionLost', detail: 'why' },
  ]);
  await expect(run(failing(...limits, fault('rateLimit')))).rejects.toMatchObject({ reason: 'rateLimit' });
});

it("waits as long as the server says, up to the limit's longest wait", async () => {
  const { run, delays } = setUp();
  await run(failing(fault('serverError', 30_000), fault('rateLimit', 0), fault('rateLimit', 3_600_000)));
  expect(delays()).toEqual([30_000, 0, 60_000]);
});

it.each([
  [fault('rateLimit'), { retries: 0 }],
  [fault('creditSpent'), {}],
  [new TypeError('a bug'), {}],
])('makes one attempt on %s with %j', async (error, policy) => {
  const attempt = always(error);
  await expect(setUp().run(attempt, policy)).rejects.toBe(error);
  expect(attempt).toHaveBeenCalledOnce();
});

it('holds back every call while one waits for a rate limit', async () => {
  const { run, clock } = setUp(testClock());
  const first = run(failing(fault('rateLimit', 5000)));
  await settle();
  const other = failing();
  const second = run(other);
  clock.advance(4999);
  await settle();
  expect(other).not.toHaveBeenCalled();
  clock.advance(1);
  expect(await Promise.all([first, second])).toEqual(['done', 'done']);
});

it('ends every wait on "retry now"', async () => {
  const { run, retrier, clock } = setUp(testClock());
  const calls = [run(failing(fault('rateLimit'))), run(failing(fault('serverError')))];
  await settle();
  calls.push(run(failing()));
  retrier.retryNow();
  expect(await Promise.all(calls)).toEqual(['done', 'done', 'done']);
  expect(clock.pending()).toBe(0);
});

it('heeds a "retry now" that comes while the retry is announced', async () => {
  const { run, retrier } = setUp(testClock());
  expect(await run(failing(fault('rateLimit')), {}, { onRetry: async () => retrier.retryNow() })).toBe(
    'done',
  );
});

it.each([
  ['an attempt that ignores its signal', never],
  ['a wait', always(fault('rateLimit'))],
])('interrupts %s at once', async (_, attempt) => {
  const { run, stop, clock } = setUp(testClock());
  const call = run(attempt);
  await settle();
  stop.abort('paused');
  await expect(call).rejects.toBe('paused');
  expect(clock.pending()).toBe(0);
});

it('reports each timeout, also the last', async () => {
  const onTimeout = vi.fn();
  const call = setUp().run(never, { retries: 1, timeoutMs: 2000 }, { onTimeout });
  await expect(call).rejects.toMatchObject({ reason: 'timeout' });
  expect(onTimeout.mock.calls.flat()).toEqual([1, 2].map((attempt) => ({ limitMs: 2000, attempt })));
});

it('sets no timer when the time limit is off', async () => {
  const { run, clock } = setUp();
  expect(await run(() => settle().then(clock.pending), { timeoutMs: 0 })).toBe(0);
});

it('does not send again if the retry cannot be recorded', async () => {
  const attempt = failing(fault('serverError'));
  await expect(setUp().run(attempt, {}, { onRetry: always('disk full') })).rejects.toBe('disk full');
  expect(attempt).toHaveBeenCalledOnce();
});

async function pass(clock, seconds) {
  for (let second = 0; second < seconds; second += 1) {
    await settle();
    clock.advance(1000);
  }
  await settle();
}

it.each(['connectionLost', 'streamInterrupted', 'timeout'])(
  'waits out %s while offline, with one report and no retries to use',
  async (reason) => {
    const { run, clock, retries } = setUp(testClock());
    clock.setOffline(true);
    const attempt = failing(fault(reason));
    const call = run(attempt, { retries: 0 });
    await pass(clock, 100);
    expect(attempt).toHaveBeenCalledOnce();
    clock.setOffline(false);
    await pass(clock, 1);
    expect(await call).toBe('done');
    expect(retries).toEqual([
      { attempt: 1, maxRetries: 0, delayMs: 0, reason, detail: 'why', offline: true },
    ]);
  },
);

it('gives the network ten seconds to come up, and then has all its retries left', async () => {
  const { run, clock, retries } = setUp();
  clock.setOffline(true);
  const onRetry = async (retry) => {
    retries.push([clock.now(), retry.attempt, retry.offline]);
    clock.setOffline(false);
  };
  const call = run(always(fault('connectionLost')), {}, { onRetry });
  await expect(call).rejects.toMatchObject({ reason: 'connectionLost' });
  expect(retries).toEqual([
    [0, 1, true],
    [11_000, 1, undefined],
    [11_500, 2, undefined],
  ]);
});

it('uses no retry for an attempt that timed out across a sleep', async () => {
  const { run, clock, retries } = setUp();
  const call = run(failing().mockImplementationOnce(never), { retries: 0 });
  await settle();
  clock.sleep(3_600_000);
  expect(await call).toBe('done');
  expect(retries).toMatchObject([{ reason: 'timeout', offline: true }]);
});

it.each([fault('serverError'), new CallFault('connectionLost', 'connect ECONNREFUSED 127.0.1.1:8080')])(
  'does not blame the network for %s, which came from a host',
  async (error) => {
    const { run, clock } = setUp(testClock());
    clock.setOffline(true);
    await expect(run(always(error), { retries: 0 })).rejects.toBe(error);
  },
);

it('ends the wait for the network on "retry now", and on an abort', async () => {
  const { run, clock, retrier, stop } = setUp(testClock());
  clock.setOffline(true);
  const attempt = always(fault('connectionLost'));
  const call = run(attempt);
  await settle();
  retrier.retryNow();
  await settle();
  stop.abort('paused');
  await expect(call).rejects.toBe('paused');
  expect([attempt.mock.calls.length, clock.pending()]).toEqual([2, 0]);
});
