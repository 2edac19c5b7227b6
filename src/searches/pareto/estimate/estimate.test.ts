import { describe, expect, it } from 'vitest';
import { describeEstimate } from '../../../engine/estimate';
import type { Problem } from '../../../problem/schema';
import { settingsWith, type Settings } from '../../../run/settings/settings';
import { at, finished, measure, PROBLEM } from '../../../test-support/runs';
import { scriptedModel } from '../../../test-support/scripted-model';
import { estimateRun } from '../../run';

const price = { input: 3, output: 15 };
const estimate = (settings: Partial<Settings>, problem: Partial<Problem> = {}) =>
  estimateRun({ ...PROBLEM, ...problem }, settingsWith({ proposer: 'model', ...settings }));
const exactly = (value: number) => ({ low: value, high: value });

describe.each<[string, Partial<Settings>, Partial<Problem>]>([
  ['the defaults', {}, {}],
  [
    'a budget, seeds and repeats',
    { budget: 45 },
    { seeds: [at(1), at(9)], evaluator: { ...PROBLEM.evaluator, repeats: 2 } },
  ],
  ['a long description', { generations: 3, batchSize: 8 }, { description: 'A slow disk. '.repeat(400) }],
  ['a ceiling on tokens', { generations: null, maxTokens: 12_000 }, {}],
  ['a ceiling on cost', { generations: null, maxCostUsd: 0.08 }, {}],
  ['a hybrid', { proposer: 'hybrid', generations: 3 }, {}],
  ['a hybrid with a budget', { proposer: 'hybrid', budget: 30 }, {}],
  ['a hybrid with a ceiling', { proposer: 'hybrid', generations: null, maxTokens: 12_000 }, {}],
  ['the random proposer', { proposer: 'random' }, {}],
])('with %s', (_, given, problem) => {
  it.each(['flawless', 'wasteful'])('a %s run falls inside the estimate', async (manner) => {
    const settings = { generations: given.budget ? null : 5, ...given, price };
    const { result } = await finished({
      problem,
      settings,
      ...(manner === 'flawless' && {
        evaluate: ({ x, y }) => measure(at(Number(x), Number(y) / 2)),
        respond: scriptedModel(PROBLEM, { invalid: 0, duplicates: 0 }),
      }),
    });
    const { calls, inputTokens, outputTokens, costUsd } = result.usage;
    const spent = { evaluations: result.evaluations, calls, tokens: inputTokens! + outputTokens!, costUsd };
    for (const [field, range] of Object.entries(estimate(settings, problem))) {
      expect(spent[field as keyof typeof spent], field).toBeGreaterThanOrEqual(range.low);
      expect(spent[field as keyof typeof spent], field).toBeLessThanOrEqual(range.high);
    }
  });
});

it('the low end is the arithmetic of a run in which nothing fails', () => {
  expect(estimate({})).toMatchObject({
    evaluations: { low: 40, high: 80 },
    calls: { low: 5 },
    costUsd: null,
  });
  expect(estimate({ batchSize: 5 }).calls?.low).toBe(10);
  expect(estimate({ proposer: 'hybrid', budget: 30, generations: null }).calls?.high).toBe(6);
});

it('ceilings and the size of the space cap the estimate', () => {
  expect(estimate({ budget: 30 }).evaluations).toEqual(exactly(30));
  expect(estimate({ generations: 50, maxTokens: 20_000 }).tokens?.high).toBeLessThanOrEqual(20_000);
  expect(estimate({ generations: 50, maxCostUsd: 0.1, price }).costUsd?.high).toBeLessThanOrEqual(0.1);
  expect(estimate({ maxTokens: 10 }).calls).toEqual(exactly(0));
  expect(estimate({}, { parameters: { on: { type: 'bool' } } }).evaluations).toEqual(exactly(2));
  expect(estimate({ generations: 1e9, population: 1e9 }).evaluations?.high).toBe(100_000);
});

it('a run without bounds has no estimate, except that the built-in proposer is free', () => {
  expect(estimate({ generations: null, price })).toEqual({
    evaluations: null,
    calls: null,
    tokens: null,
    costUsd: null,
  });
  expect(estimate({ generations: null, proposer: 'builtin', maxTokens: 5 })).toEqual({
    ...{ evaluations: null, calls: exactly(0), tokens: exactly(0), costUsd: exactly(0) },
  });
});

it('text to write makes the estimate larger', () => {
  const { tokens } = estimate({}, { parameters: { ...PROBLEM.parameters, query: { type: 'text' } } });
  expect(tokens!.high).toBeGreaterThan(2 * estimate({}).tokens!.high);
});

it('an estimate reads as one sentence', () => {
  const tokens = { low: 9412, high: 123_456 };
  const paid = { evaluations: exactly(40), calls: { low: 15, high: 60 }, tokens };
  expect(describeEstimate({ ...paid, costUsd: { low: 0.0042, high: 1.5 } })).toBe(
    'Expect 40 evaluations, 15 to 60 model calls and about 9,400 to 120,000 tokens ($0.004 to $1.50); thinking tokens are not included.',
  );
  expect(describeEstimate({ ...paid, costUsd: null })).not.toContain('$');
  expect(describeEstimate(estimate({ proposer: 'builtin', budget: 1 }))).toBe(
    'Expect 1 evaluation and no model calls.',
  );
  expect(describeEstimate(estimate({ generations: null }))).toContain('No budget or number of generations');
});
