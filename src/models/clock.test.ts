import { afterEach, expect, it, vi } from 'vitest';
import { testClock } from '../test-support/provider-harness';
import { nodeClock, SYSTEM_CLOCK, watchHeartbeat } from './clock';

afterEach(() => vi.unstubAllGlobals());

it.each([
  [Array(200).fill(5000), false],
  [[20_000, 20_000, 20_000], false],
  [[5000, 60_000, 5000], true],
])('tells a sleep from a long or busy wait (%#)', (steps, slept) => {
  const clock = testClock();
  const endWatch = watchHeartbeat(clock);
  for (const ms of steps) clock.advance(ms);
  expect([endWatch(), clock.pending()]).toEqual([slept, 0]);
});

it('notices a sleep before the next beat has come', () => {
  let time = 0;
  const endWatch = watchHeartbeat({ ...testClock(), now: () => time });
  time = 60_000;
  expect(endWatch()).toBe(true);
});

it.each([
  [undefined, false],
  [{}, false],
  [{ onLine: true }, false],
  [{ onLine: false }, true],
])('takes the navigator %j as offline: %s', (navigator, offline) => {
  vi.stubGlobal('navigator', navigator);
  expect(SYSTEM_CLOCK.isOffline()).toBe(offline);
});

const UNPLUGGED = {
  lo: [{ address: '127.0.0.1', internal: true }],
  utun0: [{ address: 'fe80::1', internal: false }],
};

it('is offline in Node for as long as no interface leads anywhere', () => {
  const interfaces = { ...UNPLUGGED };
  const clock = nodeClock('https://localhost.example/v1', () => interfaces);
  expect(clock.isOffline()).toBe(true);
  interfaces.en0 = [{ address: '192.0.2.7', internal: false }];
  expect(clock.isOffline()).toBe(false);
});

it.each(['localhost', 'llm.localhost', '127.0.0.1', '127.1', '0.0.0.0', '[::1]', '[::ffff:127.0.0.1]'])(
  'is never offline in Node for a server at %s',
  (host) => expect(nodeClock(`http://${host}:8080/v1`, () => UNPLUGGED).isOffline()).toBe(false),
);

it('is not offline where the interfaces cannot be listed', () => {
  const forbidden = () => {
    throw new Error('EACCES');
  };
  expect(nodeClock('https://models.example', forbidden).isOffline()).toBe(false);
});
