import { describe, expect, test } from 'vitest';
import { resultOf } from '../../../analysis/result';
import { normal, randomFrom } from '../../../numeric/random';
import { studentCritical } from '../../../numeric/student';
import { memoryLog } from '../../../run/log/journal';
import { settingsWith } from '../../../run/settings/settings';
import { at, plainParts, PROBLEM } from '../../../test-support/runs';
import { fold } from '../../fold';
import { Run } from '../../run';

const TIME = { ...PROBLEM, objectives: [{ name: 'time', goal: 'min' }], seeds: [at(0)] };
const scatter = ({ seed }) => 1 + 0.05 * normal(randomFrom(seed));
const gain = ({ x }, job) => ({ time: (x > 500 ? 70 : 100) * scatter(job) });
const nothingToGain = (_, job) => ({ time: 100 * scatter(job) });

async function ran(evaluate, settings = {}, problem = {}) {
  const whole = { ...TIME, ...problem };
  const log = memoryLog();
  const run = await Run.create(
    whole,
    settingsWith({ proposer: 'random', seed: 1, budget: 40, ...settings }),
    { log },
  );
  const parts = plainParts(whole, { evaluate });
  const stop = await run.start(parts);
  return { run, parts, stop, jobs: parts.jobs, events: log.events, result: resultOf(run.state) };
}

test("Student's critical values are those of the tables", () => {
  expect(studentCritical(0.95, 2)).toBeCloseTo(4.303, 2);
  expect(studentCritical(0.99, 6)).toBeCloseTo(3.707, 2);
  expect(studentCritical(0.95, 1000)).toBeCloseTo(1.962, 2);
});

describe('looking for noise on an exact evaluator', () => {
  test.each([
    ['random with a seed', {}, {}, 1],
    ['builtin without a seed', { proposer: 'builtin' }, { seeds: [] }, 1],
    ['random without a seed', {}, { seeds: [] }, 0],
    ['random without a seed, if asked', { checkNoise: true }, { seeds: [] }, 1],
    ['a problem that says it is exact', {}, { evaluator: { ...TIME.evaluator, noisy: false } }, 0],
  ])('with %s', async (_, settings, problem, cost) => {
    const { result } = await ran(({ x }) => ({ time: 2000 - x }), { budget: 12, ...settings }, problem);
    expect(result).toMatchObject({ evaluations: 12, noise: null, confirmation: null });
    expect(result.candidates).toHaveLength(12 - cost);
  });
});

test.each([9, 12, 14])(
  'the first round leaves room for the confirmation in a budget of %i',
  async (budget) => {
    const { result } = await ran(gain, { budget });
    expect(result).toMatchObject({ evaluations: budget, confirmation: { counts: { candidate: 3 } } });
  },
);

test('a gain is confirmed inside the budget, by measurements that take turns', async () => {
  const { result, jobs, stop } = await ran(gain);
  expect([stop.reason, result.evaluations, result.seedComparison.beaten]).toEqual(['budget', 40, true]);
  expect(result.confirmation).toMatchObject({
    candidate: result.best,
    comparedWith: 1,
    counts: { candidate: 5, comparedWith: 5 },
    verdict: 'better',
    text: expect.stringMatching(/^\d\d% lower time \(\d\d to \d\d%\)\.$/),
  });
  const [low, high] = result.confirmation.objectives[0].interval;
  expect(low < -0.3 && -0.3 < high).toBe(true);
  expect(
    jobs
      .slice(-10)
      .map(({ config }) => (config.x === 0 ? 'S' : 'C'))
      .join(''),
  ).toBe('SCCSSCCSSC');
});

test.each([
  ['plain noise', () => nothingToGain],
  [
    'noise and drift',
    (calls = 0) =>
      (config, job) => ({ time: nothingToGain(config, job).time - calls++ }),
  ],
])('with nothing to gain and %s, hardly a run claims a gain', async (_, evaluator) => {
  const results = [];
  for (let seed = 0; seed < 20; seed++) results.push((await ran(evaluator(), { seed })).result);
  expect(results.filter(({ seedComparison }) => seedComparison.beaten).length).toBeLessThanOrEqual(1);
  expect(results.find(({ confirmation }) => confirmation.verdict === 'unclear').confirmation.text).toMatch(
    /^No difference could be shown in time .* About \d+ more measurements would tell/,
  );
});

test('an objective without noise is reported as the same', async () => {
  const objectives = [...TIME.objectives, { name: 'size', goal: 'min' }];
  const { result } = await ran((config, job) => ({ ...gain(config, job), size: 5 }), {}, { objectives });
  expect(result.confirmation.text).toMatch(/lower time .*, same size\.$/);
});

test('a run that is cut off anywhere goes on to the same verdict, and measures nothing twice', async () => {
  const { events, result } = await ran(gain, { budget: 24 });
  for (let length = 2; length < events.length; length += 5) {
    const run = new Run(events.slice(0, length), { log: memoryLog() });
    const known = run.state.evaluations;
    const parts = plainParts(TIME, { evaluate: gain });
    await run.start(parts);
    expect(resultOf(run.state).confirmation).toEqual(result.confirmation);
    expect(known + parts.jobs.length).toBe(24);
  }
});

test('one failed fresh measurement is reported, and costs the candidate nothing', async () => {
  let calls = 0;
  const { result } = await ran((config, job) => (++calls === 39 ? { error: 'reset' } : gain(config, job)));
  expect(result.candidates.filter(({ failure }) => failure)).toEqual([]);
  expect(result.confirmation.text).toContain('failed');
});

test('a person can confirm any two candidates, and a second confirmation adds to the first', async () => {
  const { run, parts, result } = await ran(gain);
  const asked = { candidate: 1, comparedWith: result.best, pairs: 4 };
  await expect(run.test(parts, asked)).rejects.toThrow('Raise the budget from 40 to at least 48');
  await run.change({ budget: 56 });
  await run.test(parts, asked);
  await run.test(parts, asked);
  const { confirmations, confirmation } = resultOf(run.state);
  expect(confirmations.at(-1)).toMatchObject({ verdict: 'worse', counts: { candidate: 8 } });
  expect(confirmation).toEqual(result.confirmation);
});

test('a candidate that misses a requirement keeps its numbers, and is on the front once that is lifted', async () => {
  const { events, result } = await ran(
    ({ x }) => ({ time: 2000 - x, p99: x }),
    { budget: 20 },
    { requirements: [{ name: 'p99', max: 500 }] },
  );
  const missing = result.candidates.filter(({ config }) => config.x > 500);
  expect(missing.length).toBeGreaterThan(0);
  for (const one of missing)
    expect(one).toMatchObject({ unmet: ['p99'], objectives: { time: 2000 - one.config.x } });
  expect(result.candidates[result.best - 1].config.x).toBeLessThanOrEqual(500);

  const lifted = { ...events.at(-1), seq: events.length, type: 'requirements-changed', requirements: [] };
  const { best, candidates } = resultOf(fold([...events, lifted]));
  expect(candidates[best - 1].config.x).toBe(Math.max(...missing.map(({ config }) => config.x)));
});
