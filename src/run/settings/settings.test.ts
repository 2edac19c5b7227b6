import { expect, it } from 'vitest';
import { objectionTo } from '../../searches/run';
import { PROBLEM } from '../../test-support/runs';
import { settingsWith, withChanges } from './settings';

it('the defaults are those of the manual', () => {
  expect(settingsWith({ population: undefined })).toMatchObject({
    ...{ population: 8, generations: 5, batchSize: null, repairRounds: 10, failureExamples: 5 },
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

it('the population follows the smallest round, in a resumed run as in a new one', () => {
  const [small, large] = [settingsWith({ seed: 1 }), settingsWith({ seed: 1, minBatch: 32 })];
  expect(large.population).toBe(32);
  expect(withChanges(small, { minBatch: 32 })).toEqual(large);
  expect(withChanges(large, { minBatch: 1 })).toEqual(small);
});

it('a population that was chosen only grows, and one that is given with the smallest round wins', () => {
  const chosen = settingsWith({ population: 20 });
  expect(withChanges(chosen, { minBatch: 4 }).population).toBe(20);
  expect(withChanges(chosen, { minBatch: 32 }).population).toBe(32);
  expect(withChanges(chosen, { minBatch: 32, population: 4 }).population).toBe(4);
});

it("a queue's limit follows the concurrency, if the run has such a limit", () => {
  const limited = settingsWith({ concurrency: 2, queueConcurrency: 2 });
  expect(withChanges(limited, { concurrency: 6 }).queueConcurrency).toBe(6);
  expect(withChanges(settingsWith({}), { concurrency: 6 }).queueConcurrency).toBeUndefined();
});
