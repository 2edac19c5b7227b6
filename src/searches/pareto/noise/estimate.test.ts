import { expect, test } from 'vitest';
import { mean } from '../../../numeric/paired';
import { normal, randomFrom } from '../../../numeric/random';
import { memoryLog } from '../../../run/log/journal';
import { settingsWith } from '../../../run/settings/settings';
import { plainParts, PROBLEM } from '../../../test-support/runs';
import { Run } from '../../run';
import { analysePerformance } from '../proposers/builtin/insights/performance';
import { frontSection, noiseSection } from '../proposers/model/prompts/evidence';
import { doubtfulCandidates } from './doubt';
import { estimateResults } from './estimate';

const UNIT = { type: 'float', low: 0, high: 1 };
const TIME = {
  ...PROBLEM,
  parameters: { x: UNIT, y: UNIT },
  objectives: [{ name: 'time', goal: 'min' }],
  seeds: [],
  evaluator: { ...PROBLEM.evaluator, noisy: true },
};
const TIME_AND_SIZE = { objectives: [...TIME.objectives, { name: 'size', goal: 'min' }] };
const luck = ({ seed }) => normal(randomFrom(seed));

async function ran(evaluate, settings = {}, problem = {}) {
  const whole = { ...TIME, ...problem };
  const log = memoryLog();
  const all = settingsWith({ proposer: 'random', seed: 1, budget: 50, ...settings });
  const run = await Run.create(whole, all, { log });
  const stop = await run.start(plainParts(whole, { evaluate }));
  expect(stop.reason).toBe('budget');
  return { ...run.state, events: log.events };
}

/** A state in which each of the rows, a config and its times, is a valid candidate. */
function stateOf(parameters, rows) {
  const candidates = rows.map(([config, times], index) => ({
    id: index + 1,
    status: 'valid',
    sameAs: null,
    config,
    measurements: times.map((time) => ({ status: 'valid', objectives: { time } })),
    objectives: { time: mean(times) },
    means: { time: mean(times) },
    point: [mean(times)],
    errors: null,
    unmet: [],
  }));
  const front = [candidates.reduce((best, one) => (one.point[0] < best.point[0] ? one : best))];
  return { problem: { ...TIME, parameters }, candidates, front, noise: null };
}

const errorIn = (candidates, values, truth) =>
  Math.sqrt(mean(candidates.map((one) => (one[values].time - truth(one.config)) ** 2)));

test('a lucky result does not become the best', () => {
  const random = randomFrom(1);
  const measure = (x) => 100 + 20 * x + 5 * normal(random);
  const rows = Array.from({ length: 40 }, (_, at) => [{ x: at / 40 }, [measure(at / 40), measure(at / 40)]]);
  const lucky = Math.min(...rows.map(([, times]) => mean(times))) - 0.5;
  const { estimates } = estimateResults(stateOf({ x: UNIT }, [...rows, [{ x: 0.31 }, [lucky]]]));
  const [best] = estimates.toSorted((a, b) => a.values.time - b.values.time);
  expect(best.candidate).toBeLessThan(8);
  expect(estimates.at(-1).values.time).toBeGreaterThan(lucky + 5);
});

test.each([
  ['in proportion', ({ x, y }) => Math.exp(4 * x + y), (value) => 0.05 * value, 0.05, true],
  ['of one size', ({ x, y }) => 3 + 100 * x * x + 9 * y, () => 2, 2, false],
  ['around zero', ({ x, y }) => 20 * (x - y), () => 1, 1, false],
])('noise %s is recovered, and estimates beat plain means', async (_, truth, deviation, size, relative) => {
  const { noise, candidates } = await ran((config, job) => ({
    time: truth(config) + deviation(truth(config)) * luck(job),
  }));
  expect(noise.time.relative).toBe(relative);
  expect(Math.abs(Math.log(noise.time.size / size))).toBeLessThan(0.35);
  expect(errorIn(candidates, 'objectives', truth)).toBeLessThan(0.8 * errorIn(candidates, 'means', truth));
});

test('without a replicate, the fit alone gives the noise', () => {
  const random = randomFrom(2);
  const rows = Array.from({ length: 40 }, (_, at) => [
    { x: at / 40 },
    [(50 + at) * (1 + 0.05 * normal(random))],
  ]);
  const { size, relative } = estimateResults(stateOf({ x: UNIT }, rows)).noise.time;
  expect(relative).toBe(true);
  expect(Math.abs(size - 0.05)).toBeLessThan(0.015);
});

test.each([
  ['a cliff', ({ x, y }) => (x + y > 1 ? 50 : 100) + 5 * x],
  ['a rough objective', ({ x, y }) => 100 + 30 * Math.sin(500 * x * y)],
])('%s is not smoothed away as noise', async (_, truth) => {
  const { noise, candidates } = await ran((config, job) => ({
    time: truth(config) * (1 + 0.01 * luck(job)),
  }));
  expect(noise.time.size / (noise.time.relative ? 1 : 100)).toBeLessThan(0.03);
  for (const { objectives, config } of candidates)
    expect(Math.abs(objectives.time / truth(config) - 1)).toBeLessThan(0.04);
});

test('a number whose replicates are equal is left alone', async () => {
  const size = ({ x, y }) => 10 + Math.sin(40 * x) - y;
  const evaluate = (config, job) => ({ time: 100 + config.y * 50 + 5 * luck(job), size: size(config) });
  const { noise, candidates } = await ran(evaluate, {}, TIME_AND_SIZE);
  expect(noise.size.size).toBe(0);
  for (const { objectives, errors, config } of candidates)
    expect([objectives.size, errors.size]).toEqual([size(config), 0]);
});

test('where nothing matters, luck is neither a gain nor a finding', async () => {
  const evaluate = (_, { seed }) => ({
    time: 100 + 5 * luck({ seed }),
    size: 100 + 5 * luck({ seed: -seed }),
  });
  const gains = [];
  for (const seed of [1, 2, 3]) {
    const state = await ran(evaluate, { seed }, TIME_AND_SIZE);
    gains.push(100 - Math.min(...state.front.map(({ objectives }) => objectives.time)));
    expect(analysePerformance(state)).toMatch(/^- No parameter shows a clear effect/);
  }
  // The luckiest of so many measurements is about 11 below the truth.
  expect(mean(gains)).toBeLessThan(4);
});

test('texts are estimated from their replicates, and one measurement counts for less than many', () => {
  const random = randomFrom(3);
  const rows = Array.from({ length: 12 }, (_, at) => [
    { words: `text ${at}` },
    Array.from({ length: 4 }, () => 100 + (at === 0 ? -8 : 0) + 5 * normal(random)),
  ]);
  const lucky = [{ words: 'lucky' }, [mean(rows[0][1]) - 0.5]];
  const { noise, estimates } = estimateResults(stateOf({ words: { type: 'text' } }, [...rows, lucky]));
  expect(noise.time.size).toBeCloseTo(0.05, 1);
  expect(estimates[0].values.time).toBeLessThan(estimates.at(-1).values.time);
});

test('the search measures close rivals again, mostly late, and leaves a clear winner alone', async () => {
  const close = await ran(({ x }, job) => ({ time: 100 + 5 * x + 5 * luck(job) }), {
    budget: 80,
    population: 4,
  });
  const doubts = close.events
    .filter(({ purpose }) => purpose === 'doubt')
    .map((one) => one.candidates.length);
  const half = doubts.length >> 1;
  expect(mean(doubts.slice(half))).toBeGreaterThan(mean(doubts.slice(0, half)));

  const clear = await ran(({ x }, job) => ({ time: 100 + 1000 * x + 0.01 * luck(job) }));
  expect(clear.candidates).toHaveLength(47);
  expect(doubtfulCandidates(clear, 1)).toEqual([]);
});

test('the estimates in the log of a long run grow no faster than the run', async () => {
  const evaluate = ({ x, y }, job) => ({ time: (10 + x + 5 * y) * (1 + 0.05 * luck(job)) });
  const { events } = await ran(evaluate, { budget: 300, population: 30 });
  expect(events.flatMap(({ estimates = [] }) => estimates).length).toBeLessThan(6 * 300);
});

test('a model is told the size of the noise, and which values are estimates', async () => {
  const state = await ran(({ x }, job) => ({ time: Math.exp(3 * x) * (1 + 0.05 * luck(job)) }), {
    budget: 24,
  });
  expect(noiseSection(state)).toMatch(/changes time by about \d(\.\d)?% /);
  expect(frontSection(state)).toMatch(/time = [\d.]+ ± [\d.]+/);
});
