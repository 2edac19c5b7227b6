import { expect, test } from 'vitest';
import { logLine, readLog } from '../../../formats/log/read';
import { readResults } from '../../../formats/results';
import { READY } from '../../../run/limits/stop';
import { pendingIn } from '../../../run/state/candidates';
import { at, finished, prepare } from '../../../test-support/runs';
import { fold } from '../../fold';
import { forkOf } from '../../fork';
import { awaitingApproval, withdrawable } from './guidance';
import { guidanceOf } from './state';

const RANDOM = { proposer: 'random', budget: 8, generations: null, concurrency: 1 };
const BY_HAND = { problem: { evaluator: { manual: true } }, settings: RANDOM };
const narrowX = (low, high) => ({ type: 'narrow', name: 'x', narrowing: { low, high } });
const reopened = (events) => readLog(Buffer.from(events.map(logLine).join(''))).state;

test.each([false, true])(
  'a narrowing drops what is queued outside it, and keeps what is being measured (async: %s)',
  async (async) => {
    const { run, parts, state, jobs, events } = await prepare({
      settings: { ...RANDOM, async, minBatch: 8 },
    });
    run.on('evaluation-started', ({ candidate }) => candidate === 1 && run.steer(narrowX(0, 9)));
    await run.start(parts);
    expect([state.candidates[0].status, state.evaluations]).toEqual(['valid', 8]);
    expect(jobs.slice(1).filter(({ config }) => config.x > 9)).toEqual([]);
    expect(reopened(events).candidates).toEqual(state.candidates);
  },
);

test('the wait for approval counts what is left, and ends when nothing is', async () => {
  const { run, state, parts } = await prepare({ settings: RANDOM });
  await run.steer({ type: 'approval', on: true });
  await run.start(parts);
  const [least] = awaitingApproval(state)
    .map(({ config }) => config.x)
    .sort((a, b) => a - b);
  await run.steer(narrowX(0, least));
  expect(state.stop.message).toBe('Waiting for your approval of 1 candidate.');
  const shown = awaitingApproval(state).map(({ id }) => id);
  await run.steer({ type: 'review', declined: [], shown });
  expect(state.stop).toEqual(READY);

  await run.start(parts);
  await run.steer({ type: 'review', declined: [], shown });
  expect(state.stop.reason).toBe('approval');
  await run.steer({ type: 'approval', on: false });
  expect(state.stop).toEqual(READY);
});

test('an approval that is given while others are measured is not waited for', async () => {
  const { run, state, parts } = await prepare({ settings: { ...RANDOM, budget: 4 } });
  await run.steer({ type: 'approval', on: true });
  await run.start(parts);
  await run.steer({ type: 'review', declined: [2] });
  run.on('evaluation-started', () => run.steer({ type: 'approval', on: false }));
  expect([(await run.start(parts)).reason, state.evaluations]).toEqual(['budget', 4]);
});

test('a result by hand for a candidate that a narrowing dropped is still taken', async () => {
  const { run, state } = await finished(BY_HAND);
  await run.steer(narrowX(0, 0));
  expect([pendingIn(state), state.reservedEvaluations, state.stop]).toEqual([[], 0, READY]);
  await run.enter(readResults(state, 'id,latency,cost\n2,5,6').entries);
  expect([state.candidates[1].status, state.evaluations, state.reservedEvaluations]).toEqual(['valid', 1, 1]);
});

test('one of three repeats is taken back alone, also before the last is in', async () => {
  const { run, state, events } = await finished({
    ...BY_HAND,
    problem: { evaluator: { manual: true, repeats: 3 } },
  });
  const enter = (...values) =>
    run.enter(values.map((latency) => ({ candidate: 1, result: { latency, cost: 1 } })));
  const entered = () => state.candidates[0].measurements.map((one) => one?.objectives.latency);
  await enter(10, 2);
  await run.withdraw([{ candidate: 1, measurement: 0 }]);
  await enter(1, 30);
  await run.withdraw([{ candidate: 1, measurement: 2 }]);
  expect([entered(), state.evaluations, state.front]).toEqual([[1, 2, undefined], 2, []]);
  await expect(run.withdraw([{ candidate: 1, measurement: 2 }])).rejects.toThrow(
    'no result for measurement 3',
  );
  await enter(3);
  expect(reopened(events).front).toMatchObject([{ objectives: { latency: 2 } }]);
});

test('a result by hand that lacks a required number is refused', async () => {
  const requirements = [{ name: 'heat', max: 5 }];
  const { run, state } = await finished({ ...BY_HAND, problem: { ...BY_HAND.problem, requirements } });
  await expect(run.enter([{ candidate: 1, result: { latency: 1, cost: 1 } }])).rejects.toThrow(
    'no number for "heat"',
  );
  expect(state.evaluations).toBe(0);
});

test('an added config is withdrawn at each stage before it is measured, and not after', async () => {
  const { run, parts, state, jobs, events } = await finished({ settings: { ...RANDOM, budget: 1 } });
  for (const x of [1, 2, 3, 4]) await run.steer({ type: 'add', config: at(x) });
  await run.steer({ type: 'withdraw', config: at(1) });
  await run.change({ budget: 3 });
  run.on('evaluation-started', () => [3, 4].map((x) => run.steer({ type: 'withdraw', config: at(x) })));
  await run.start(parts);
  expect(jobs.map(({ config }) => config.x).filter((x) => x < 5)).toEqual([2]);
  expect([withdrawable(state), state.evaluations]).toEqual([[], 3]);
  expect(reopened(events).candidates[2]).toMatchObject({ config: at(3), screened: 'You withdrew it.' });
  await expect(run.steer({ type: 'withdraw', config: at(2) })).rejects.toThrow('its measurement has begun');
});

test('a fork has the steering that is in force, whenever it was given', async () => {
  const { run, parts, state, events } = await prepare({ settings: { proposer: 'random', generations: 2 } });
  await run.steer({ type: 'narrow', name: 'y', narrowing: { low: 0, high: 5 } });
  await run.start(parts);
  for (const steering of [
    { type: 'narrow', name: 'y', narrowing: null },
    narrowX(0, 500),
    { type: 'note', text: 'Mind the cost.' },
    { type: 'aim', aim: { cost: 700 } },
    { type: 'requirements', requirements: [{ name: 'cost', max: 900 }] },
    { type: 'add', config: at(5) },
    { type: 'shortlist', candidate: 1, note: 'Early.' },
    { type: 'shortlist', candidate: state.candidates.length, note: 'Late.' },
  ])
    await run.steer(steering);
  const fork = fold(forkOf(events, 1, 0));
  expect([guidanceOf(fork), fork.note, fork.problem]).toEqual([guidanceOf(state), state.note, state.problem]);
  expect(fork.shortlist).toEqual([{ id: 1, note: 'Early.' }]);
});
