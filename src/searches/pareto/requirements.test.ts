import { expect, test } from 'vitest';
import { normal, randomFrom } from '../../numeric/random';
import { median } from '../../numeric/statistics';
import { isEligible, isValid } from '../../run/candidate';
import { isNoisy } from '../../run/noise/state';
import { at, finished, NO_INSIGHTS, proposing, type Plan } from '../../test-support/runs';

/** `y` costs in both objectives, and only `y` near 600 keeps `heat` low. */
const evaluate = ({ x, y }) => ({ latency: x + y, cost: 1000 - x + y, heat: Math.abs(y - 600) });
const heatUpTo = (max: number) => ({ requirements: [{ name: 'heat', max }] });

function searched(problem: Plan['problem'], plan: Plan = {}) {
  const settings = { proposer: 'builtin', generations: null, budget: 20, ...plan.settings } as const;
  return finished({ evaluate, ...plan, problem, settings });
}

test('the search finds a narrow region that the objectives point away from, and then its best edge', async () => {
  const { state } = await searched(heatUpTo(15), { settings: { budget: 28 } });
  expect(state.front.length).toBeGreaterThanOrEqual(4);
  expect(Math.min(...state.front.map(({ config }) => Number(config.y)))).toBeLessThan(592);
  expect(state.candidates.at(-1)?.reason).toMatch(/chance of meeting the requirements at \d+%/);
  expect(state.generations.at(-1)?.performance?.text).toMatch(/heat ≤ 15 is missed most, by \d+ of the/);
});

test.each([
  ['a limit that nothing can meet', [{ name: 'heat', max: -1e9 }]],
  ['a number that is never reported', [{ name: 'noise', min: 3 }]],
  [
    'limits that contradict each other',
    [
      { name: 'heat', max: 5 },
      { name: 'heat', min: 50 },
    ],
  ],
  ['an objective that cannot reach its limit', [{ name: 'cost', max: -5 }]],
])('with %s, the search goes on with new configs and says what is missed', async (_, requirements) => {
  const { state, stop } = await searched({ requirements }, { settings: { budget: 14 } });
  expect(stop.reason).toBe('budget');
  expect(state.front).toEqual([]);
  expect(state.candidates.at(-1)?.reason).toMatch(/^The surrogate expects .* requirements at 1%/);
  const text = state.generations.at(-1)?.performance?.text;
  expect(text).toMatch(/No candidate meets all the requirements yet.* is missed most/);
  expect(text).not.toMatch(/NaN|undefined|of the front/);
});

test('a count that must be zero is met with confidence, although every success sits on the limit', async () => {
  const { state } = await searched(
    { requirements: [{ name: 'errors', max: 0 }] },
    { evaluate: (config) => ({ ...evaluate(config), errors: Number(config.x) < 400 ? 1 : 0 }) },
  );
  const late = state.candidates.slice(8).filter(isEligible);
  expect(late.length).toBeGreaterThanOrEqual(6);
  expect(late.map(({ reason }) => reason).join()).toMatch(/requirements at 9\d%/);
});

test('among a hundred requirements, the search meets the few that matter', async () => {
  const names = Array.from({ length: 100 }, (_, index) => `load${index}`);
  const { state } = await searched(
    { requirements: names.map((name, index) => ({ name, min: 9 * index })) },
    {
      settings: { budget: 14 },
      evaluate: ({ x, y }) => ({
        latency: x,
        cost: y,
        ...Object.fromEntries(names.map((name) => [name, y])),
      }),
    },
  );
  expect(state.candidates.slice(7).filter(isEligible).length).toBeGreaterThanOrEqual(3);
});

test('coming nearer to the requirements renews the patience', async () => {
  const { stop, state } = await finished({
    evaluate,
    problem: heatUpTo(1),
    settings: { generations: 9, population: 1, patience: 2, ...NO_INSIGHTS },
    proposals: [100, 200, 300, 400, 50, 60].map((y) => proposing(at(1, y))),
  });
  expect(stop).toMatchObject({ reason: 'patience', message: expect.stringContaining('came nearer') });
  expect(state.candidates).toHaveLength(6);
});

test('the model is told the requirements, each margin, and the nearest candidates while none meets all', async () => {
  const { requests, result } = await finished({
    evaluate,
    problem: {
      seeds: [at(1, 100), at(2, 570)],
      requirements: [
        { name: 'heat', max: 20 },
        { name: 'cost', max: 1700 },
      ],
    },
    settings: { generations: 2, population: 2 },
    proposals: [proposing(at(3, 590), at(4, 575)), proposing(at(5, 585), at(6, 580))],
  });
  for (const { prompt } of requests) expect(prompt).toMatch(/## Requirements.*\n- heat ≤ 20\n- cost ≤ 1700/);
  const [without, withFront] = requests.map(({ prompt }) => prompt);
  expect(without).toMatch(
    /nearest to meeting all.*\nCandidate 2: .*\n.*\n {2}Requirements missed: heat is 30, which is 10 above/,
  );
  expect(without).toContain('No candidate has met all the requirements yet');
  expect(without).not.toMatch(/Nothing has been valid|beaten by|Pareto front so far/);
  expect(withFront).toMatch(
    /\n4 \|.* \| misses heat\n[^]*front so far.*\nCandidate 3[^]*10 below its limit of 20/,
  );
  expect(withFront).toContain('| latency | cost | heat | outcome');
  expect(result.front).toContain(6);
});

test('while the front is empty, hybrid screens the model by the chance of meeting the requirements', async () => {
  const { state } = await searched(heatUpTo(-1), {
    settings: { proposer: 'hybrid', generations: 3, budget: 60, ...NO_INSIGHTS },
    respond: ({ index }) => proposing(...[0, 1, 2].map((slot) => at(300 * slot + index, 0))),
  });
  expect(state.candidates.filter(isValid).length).toBeGreaterThan(16);
  expect(state.candidates.findLast(({ screened }) => screened)?.screened).toContain(
    'meeting the requirements at 1%',
  );
});

test('a noisy required number is modelled too, and the front keeps near the region that meets it', async () => {
  const { state } = await searched(
    { requirements: [{ name: 'level', min: 1600 }] },
    {
      settings: { budget: 30 },
      evaluate: ({ x, y }, { seed }) => {
        const noise = 10 * normal(randomFrom(seed));
        return {
          latency: Number(x) + Number(y),
          cost: 1000 - Number(x) + Number(y),
          level: 1000 + Number(y) + noise,
        };
      },
    },
  );
  expect(isNoisy(state)).toBe(true);
  expect(state.front.length).toBeGreaterThanOrEqual(3);
  expect(median(state.front.map(({ config }) => Math.abs(Number(config.y) - 600)))).toBeLessThan(50);
});
