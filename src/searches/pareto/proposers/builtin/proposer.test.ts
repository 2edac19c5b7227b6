import { expect, test } from 'vitest';
import { hypervolume } from '../../../../pareto/hypervolume';
import { problemSchema } from '../../../../problem/schema';
import { memoryLog } from '../../../../run/log/journal';
import { settingsWith } from '../../../../run/settings/settings';
import { Run } from '../../../run';

const UNIT = { type: 'float', low: 0, high: 1 };
const CUBE = { x: UNIT, y: UNIT, z: UNIT };

/** `measure` gives the objectives to minimise, or the message of a failure. */
async function search({ parameters = CUBE, objectives = 2, measure, allows, reference, ...settings }) {
  const names = Array.from({ length: objectives }, (_, index) => `f${index}`);
  const problem = problemSchema.parse({
    name: 'test',
    parameters,
    reference,
    constraints: allows ? ['allowed'] : [],
    objectives: names.map((name) => ({ name, goal: 'min', unit: 'ms' })),
    evaluator: { language: 'javascript', source: 'unused' },
  });
  const run = await Run.create(problem, settingsWith({ seed: 1, budget: 24, ...settings }), {
    log: memoryLog(),
  });
  const evaluate = async ({ config }) => {
    const result = measure(config);
    return typeof result === 'string'
      ? { status: 'failed', failure: { phase: 'evaluate', message: result } }
      : { status: 'valid', objectives: Object.fromEntries(names.map((name, at) => [name, result[at]])) };
  };
  const stop = await run.start({
    evaluator: { start: async () => {}, inspect: async () => ({}), evaluate },
    checkConstraints: async (configs) => configs.map((config) => (!allows || allows(config) ? null : 'no')),
  });
  const { candidates, front, failed, generations } = run.state;
  expect(generations.flatMap(({ rounds }) => rounds.flatMap(({ repeats }) => repeats))).toEqual([]);
  expect(candidates.map(({ reason }) => reason).join()).not.toMatch(/NaN|Infinity|undefined/);
  return { reason: stop.reason, candidates, failed, points: front.map(({ point }) => point) };
}

const valley = ({ x, y, z }) => {
  const off = 3 * (y - 0.3) ** 2 + 3 * (z - 0.7) ** 2;
  return [x + off, (1 - x) ** 2 + off];
};
const VALLEY_VOLUME = 2 / 3;

test.each([1, 2, 3])('it finds most of a front that random draws miss, with seed %d', async (seed) => {
  const share = async (proposer) =>
    hypervolume((await search({ measure: valley, budget: 36, seed, proposer })).points, [1, 1]) /
    VALLEY_VOLUME;
  expect(await share('builtin')).toBeGreaterThan(0.9);
  expect(await share('random')).toBeLessThan(0.8);
});

test('a smaller budget and another concurrency give the start of the same run', async () => {
  const proposals = async (settings) =>
    (await search({ measure: valley, ...settings })).candidates.map(({ config, reason }) => [config, reason]);
  expect(await proposals({ budget: 16, concurrency: 1 })).toEqual((await proposals({})).slice(0, 15));
});

test.each([1e-200, 1e300])('objectives of the order of %d are searched as well as any', async (scale) => {
  const { points } = await search({
    measure: (config) => valley(config).map((value) => value * scale),
    budget: 36,
  });
  const rescaled = points.map((point) => point.map((value) => value / scale));
  expect(hypervolume(rescaled, [1, 1]) / VALLEY_VOLUME).toBeGreaterThan(0.9);
});

test('huge penalties and a constant objective do not hide the optimum', async () => {
  const measure = ({ x, y, z }) => [z > 0.8 ? 1e12 : (x - 0.3) ** 2 + (y - 0.6) ** 2, 7];
  expect((await search({ measure, budget: 40 })).points[0][0]).toBeLessThan(0.01);
});

test('an objective that starts positive is followed below zero', async () => {
  const measure = ({ x, y, z }) => [(x - 0.3) ** 2 + (y - 0.6) ** 2 + (z - 0.4) ** 2 - 0.02, 1];
  expect((await search({ measure, budget: 36 })).points[0][0]).toBeLessThan(-0.015);
});

test('it learns where configs fail, and says what it expects', async () => {
  const measure = (config) => (config.y > 0.4 ? 'too hot' : valley(config));
  const { candidates, failed } = await search({ measure, budget: 40 });
  expect(failed.filter((id) => id > 20).length).toBeLessThan(5);
  expect(candidates[0].reason).toContain('opening spread');
  expect(candidates.at(-1).reason).toMatch(/expects f0 near \S+ ms, f1 near \S+ ms\. .* valid at \d+%/);
  expect(candidates.some(({ parents }) => parents.length > 0)).toBe(true);
});

test('it presses up to a declared constraint without breaking it', async () => {
  const allows = ({ x, y }) => x + y >= 1;
  const measure = ({ x, y, z }) => [x * x + y * y + (z - 0.5) ** 2];
  const { failed, points } = await search({ objectives: 1, measure, allows, budget: 30 });
  expect(failed).toEqual([]);
  expect(points[0][0]).toBeLessThan(0.52);
});

test('it keeps going while everything fails', async () => {
  const { reason, failed } = await search({ measure: ({ x }) => (x < 0.7 ? 'cold' : 'hot') });
  expect([reason, failed.length]).toEqual(['budget', 24]);
});

test('it tries each config of a small conditional space once', async () => {
  const parameters = {
    mode: { type: 'categorical', choices: ['a', 'b', 'c'] },
    level: { type: 'int', low: 1, high: 9, when: { mode: ['a', 'b'] } },
  };
  const { reason, candidates } = await search({ parameters, measure: ({ level = 0 }) => [level, -level] });
  expect([reason, candidates.length]).toEqual(['exhausted', 19]);
});

test("it spends its evaluations inside the problem's reference point", async () => {
  const { candidates } = await search({
    measure: valley,
    reference: { point: { f0: 0.4, f1: 2 } },
    budget: 36,
  });
  expect(candidates.slice(-10).filter(({ point }) => point[0] < 0.4).length).toBeGreaterThanOrEqual(9);
});

test('it models 200 parameters and 8 objectives', async () => {
  const parameters = Object.fromEntries(Array.from({ length: 200 }, (_, index) => [`x${index}`, UNIT]));
  const { candidates } = await search({ parameters, objectives: 8, measure: Object.values, budget: 18 });
  expect(candidates.at(-1).reason).toContain('f7 near');
});
