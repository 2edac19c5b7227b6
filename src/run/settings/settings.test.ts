import { expect, it } from 'vitest';
import { objectionTo } from '../../searches/run';
import { PROBLEM } from '../../test-support/runs';
import { settingsWith } from './settings';

it('the defaults are those of the manual', () => {
  expect(settingsWith({ population: undefined })).toMatchObject({
    ...{ population: 8, generations: 5, batchSize: 5, repairRounds: 10, failureExamples: 5 },
    ...{
      budget: null,
      concurrency: 4,
      failureInsights: true,
      constraintGuide: true,
      performanceInsights: true,
    },
    seed: expect.any(Number),
  });
});

it('a budget lifts the limit on generations, unless that is given too', () => {
  expect(settingsWith({ budget: 0 }).generations).toBeNull();
  expect(settingsWith({ budget: 10, generations: 2 }).generations).toBe(2);
});

it('a text parameter needs a model', () => {
  const problem = { ...PROBLEM, parameters: { query: { type: 'text' as const } } };
  expect(objectionTo(settingsWith({}), problem)).toMatch(/needs a model.*query/);
  expect(objectionTo(settingsWith({ proposer: 'model' }), problem)).toBeNull();
});

it('a budget must hold the repeats of one candidate', () => {
  const problem = { ...PROBLEM, evaluator: { ...PROBLEM.evaluator, repeats: 3 } };
  expect(objectionTo(settingsWith({ budget: 2 }), problem)).toContain('at least 3');
  expect(objectionTo(settingsWith({ budget: 3 }), problem)).toBeNull();
});
