import { expect, onTestFinished, test, vi } from 'vitest';
import { reportingSlowCalls } from './calls';
import { say } from './terminal';

const pass = (seconds: number) => vi.advanceTimersByTime(1000 * seconds);

function standardError(isTTY: boolean): string[] {
  const written: string[] = [];
  vi.useFakeTimers();
  vi.stubEnv('TERM', 'xterm');
  const stderr = { isTTY, columns: 30, write: (text) => written.push(text) };
  const spy = vi.spyOn(process, 'stderr', 'get').mockReturnValue(stderr as never);
  onTestFinished(() => {
    spy.mockRestore();
    vi.useRealTimers();
    vi.unstubAllEnvs();
  });
  return written;
}

/** A call that has been sent, and that the test plays out. */
function call() {
  let listeners, finish;
  const ask = (_, options) => new Promise((resolve) => ([listeners, finish] = [options, resolve]));
  const reply = reportingSlowCalls({ name: 'large', ask } as never).ask({} as never, {} as never);
  listeners.onText('');
  return { ...listeners, end: () => (finish(), reply) };
}

test('a pipe gets a plain line after ten seconds of a call, and then two a minute until it ends', async () => {
  const written = standardError(false);
  const first = call();
  pass(15);
  first.onText('', true);
  const second = call();
  pass(50);
  await second.end();
  first.onText('{');
  pass(36);
  first.onRetry({});
  pass(100);
  await first.end();
  expect(written).toEqual([
    '  waiting for 10 s (large)\n',
    '  thinking for 25 s (large, beside 1 other call)\n',
    '  writing for 5 s (large)\n',
    '  waiting for 35 s (large)\n',
  ]);
  expect(vi.getTimerCount()).toBe(0);
});

test('a terminal gets one line that fits, and that is erased before anything else is written', async () => {
  const written = standardError(true);
  const erase = '\r\x1b[K';
  const first = call();
  first.onText('', true);
  pass(2);
  say('a retry');
  const second = call();
  pass(1);
  await Promise.all([first.end(), second.end()]);
  expect(written.join('')).toBe(
    `  thinking for 2 s (large)${erase}a retry\n  thinking for 3 s (large, b…${erase}`,
  );
});
