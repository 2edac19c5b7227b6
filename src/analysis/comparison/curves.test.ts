import { expect, test } from 'vitest';
import { randomFrom } from '../../numeric/random';
import { mannWhitneyP } from '../../numeric/ranks';
import { PROBLEM } from '../../test-support/runs';
import { compareProposers, curveOf } from './curves';

const side = (name, ...levels) => ({
  name,
  traces: levels.map((level) => [
    { evaluations: 1, point: [9, 9] },
    { evaluations: 3, point: [level, level] },
  ]),
});
const problem = { ...PROBLEM, reference: { point: { latency: 10, cost: 10 } } };

test('a curve counts failures as evaluations, and imported results as none', () => {
  const trace = [
    { evaluations: 0, point: [4, 4] },
    { evaluations: 3, point: [1, 4] },
    { evaluations: 4, point: [2, 2] },
  ];
  expect(curveOf(trace, [5, 5], 5)).toEqual([1, 1, 4, 10, 10]);
});

test("the chance of ranks is the exact test's, with ties too", () => {
  expect(mannWhitneyP([1, 2, 3, 4], [5, 6, 7, 8])).toBeCloseTo(2 / 70);
  expect(mannWhitneyP([1, 2, 3, 4, 6], [5, 7, 8, 9, 10])).toBeCloseTo(4 / 252);
  expect(mannWhitneyP([1, 1, 1], [1, 1, 1])).toBe(1);
  expect(mannWhitneyP([0, 0, 0, 0], [0, 1, 1, 1])).toBeCloseTo(10 / 70);
});

test('a clean sweep is a verdict either way, but not with three seeds', () => {
  const [good, bad] = [side('good', 0, 1, 2, 3), side('bad', 5, 6, 7, 8)];
  expect(compareProposers(problem, 5, good, bad)).toMatchObject({
    verdict: 'better',
    headline: 'Yes: good beats bad',
    summary: expect.stringContaining('It takes good 3 evaluations'),
  });
  expect(compareProposers(problem, 5, bad, good).verdict).toBe('worse');
  expect(compareProposers(problem, 5, side('good', 0, 1, 2), side('bad', 5, 6, 7))).toMatchObject({
    verdict: 'unclear',
    summary: expect.stringContaining('at least 4 seeds'),
  });
});

test('equal proposers get a verdict at most one time in twenty', () => {
  const random = randomFrom(1);
  const any = () => side('any', ...Array.from({ length: 5 }, () => 8 * random()));
  const verdicts = Array.from({ length: 600 }, () => compareProposers(PROBLEM, 3, any(), any()).verdict);
  expect(verdicts.filter((verdict) => verdict !== 'unclear').length).toBeLessThanOrEqual(30);
});

test('runs with nothing valid give no NaN', () => {
  const empty = { name: 'none', traces: [[], []] };
  expect(compareProposers(PROBLEM, 2, empty, empty)).toMatchObject({
    verdict: 'unclear',
    ours: { median: [0, 0] },
  });
});
