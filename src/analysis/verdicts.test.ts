import { expect, test } from 'vitest';
import { normal, randomFrom } from '../numeric/random';
import { memoryLog } from '../run/log/journal';
import { settingsWith } from '../run/settings/settings';
import { fold } from '../searches/fold';
import { Run } from '../searches/run';
import { at, plainParts, PROBLEM } from '../test-support/runs';
import { GATES } from './gates';
import { missingVerdict, runVerdict } from './verdicts';

const LIMITED = {
  ...PROBLEM,
  objectives: [{ name: 'time', goal: 'min' }],
  requirements: [{ name: 'size', max: 5000 }],
  seeds: [at(0)],
};

/** A noisy run in which every candidate beats the seed in time, and the first `misses` of them are too large. */
async function ran(settings, misses = 0) {
  const log = memoryLog();
  const run = await Run.create(LIMITED, settingsWith({ proposer: 'random', seed: 1, ...settings }), { log });
  const tried = [];
  const evaluate = ({ x }, { seed }) => {
    if (x !== 0 && !tried.includes(x)) tried.push(x);
    const time = (x === 0 ? 100 : 50) * (1 + 0.01 * normal(randomFrom(seed)));
    return { time, size: x !== 0 && tried.indexOf(x) < misses ? 9000 : x };
  };
  const parts = plainParts(LIMITED, { evaluate });
  await run.start(parts);
  return { run, parts, state: run.state, events: log.events };
}

test.each([8, 11, 15])('the reserve waits for a rival that comes after %i misses', async (misses) => {
  const { state } = await ran({ budget: 24 }, misses);
  expect(state.evaluations).toBeLessThanOrEqual(24);
  expect(state.confirmations).toMatchObject([{ verdict: 'better' }]);
  expect([missingVerdict(state), GATES.better.shortfall(state)]).toEqual([null, null]);
});

test.each([
  ['the budget left no room', { budget: 24 }, 16],
  ['confirmations are turned off', { budget: 24, confirmationPairs: 0 }, 0],
  ['No candidate besides the seed meets the requirements', { budget: 24 }, 99],
])('a run without a verdict spends its budget, and the gate says: %s', async (why, settings, misses) => {
  const { state } = await ran(settings, misses);
  expect([state.evaluations, state.confirmations]).toEqual([24, []]);
  expect(GATES.better.shortfall(state)).toContain(why);
});

test('a verdict on a candidate that now misses a requirement does not pass for one on the pick', async () => {
  const { state, events } = await ran({ budget: 24 });
  const { id, config } = state.candidates[state.confirmations[0].candidate - 1];
  const requirements = [{ name: 'size', max: config.x - 1 }];
  const later = fold([
    ...events,
    { ...events.at(-1), seq: events.length, type: 'requirements-changed', requirements },
  ]);
  const shortfall = GATES.better.shortfall(later);
  expect(shortfall).toMatch(/The pick to beat the seed, candidate \d+, has not been compared with it/);
  expect(shortfall).toContain(`candidate ${id}, which misses a requirement`);
  expect(shortfall).not.toContain('is better');
  expect(runVerdict(later)).toMatch(/It now misses a requirement\.$/);
});

test('a missed requirement that decides a verdict comes first in it', async () => {
  const { run, parts } = await ran({ budget: 24 }, 1);
  await run.change({ budget: 30 });
  await run.test(parts, { candidate: 1, comparedWith: 2, pairs: 3 });
  expect(run.state.confirmations.at(-1)).toMatchObject({
    verdict: 'better',
    text: expect.stringMatching(/^The other misses size ≤ 5000\. Apart from that, \d+% higher time/),
  });
});
