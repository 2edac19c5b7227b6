import { expect, it } from 'vitest';
import { optimize } from './index';

const unit = { type: 'float', low: 0, high: 1 };
const objectives = [{ name: 'loss', goal: 'min' }];
const MIXTURE = {
  name: 'mix',
  parameters: { a: unit, b: unit, c: unit },
  constraints: ['a + b + c === 1'],
  objectives,
};
const distance = ({ a, b, c }) => ({ loss: 1 + (a - 0.6) ** 2 + (b - 0.3) ** 2 + (c - 0.1) ** 2 });
const bestOf = ({ front, candidates }) => candidates[front[0] - 1];
const insightsOf = ({ generations }) => generations.map((one) => one.performanceInsights?.text).join('\n');

it.each([
  ['builtin', 1.002],
  ['random', 1.1],
])('%s searches inside a mixture', async (proposer, loss) => {
  const result = await optimize(MIXTURE, { evaluate: distance, proposer, budget: 16, seed: 1 });
  expect(result.candidates.filter(({ failure }) => failure)).toEqual([]);
  for (const { config } of result.candidates) expect(config.a + config.b + config.c).toBeCloseTo(1, 10);
  expect(bestOf(result).objectives.loss).toBeLessThan(loss);
});

it('measures each of the ten configs whose steps add up to at most 0.3', async () => {
  const step = { ...unit, step: 0.1 };
  const problem = {
    name: 'steps',
    parameters: { a: step, b: step },
    constraints: ['a + b <= 0.3'],
    objectives,
  };
  const result = await optimize(problem, { evaluate: ({ a, b }) => ({ loss: a - b }), budget: 30, seed: 1 });
  expect(result.candidates.map(({ failure }) => failure)).toEqual(Array(10).fill(null));
});

it("adjusts a model's shares if they nearly add up, and refuses them otherwise", async () => {
  const candidates = [
    { config: { a: 0.33, b: 0.33, c: 0.31 }, reason: 'Even.' },
    { config: { a: 0.9, b: 0.9, c: 0.1 } },
  ];
  const replies = [JSON.stringify({ candidates })];
  const model = { provider: 'chat', ask: () => replies.shift() ?? null };
  const result = await optimize(MIXTURE, { evaluate: distance, model, budget: 3, seed: 1 });
  expect(result.candidates.slice(0, 2)).toMatchObject([
    {
      config: { a: 0.34, b: 0.34, c: 0.32 },
      failure: null,
      reason: expect.stringMatching(/^Even\. \(Computed/),
    },
    { config: candidates[1].config, failure: { phase: 'validate' } },
  ]);
});

it('finds what matters in an order and a subset, and says so', async () => {
  const parameters = {
    passes: { type: 'permutation', items: ['fold', 'inline', 'prune', 'unroll', 'hoist'] },
    flags: { type: 'subset', items: ['lto', 'pgo', 'simd', 'debug'], max: 2 },
  };
  const evaluate = ({ passes, flags }) => ({
    loss:
      20 -
      8 * (passes.indexOf('inline') < passes.indexOf('prune')) -
      4 * flags.includes('pgo') +
      flags.length,
  });
  const problem = { name: 'passes', parameters, objectives };
  const searched = await optimize(problem, { evaluate, budget: 32, seed: 1 });
  expect(searched.candidates.filter(({ failure }) => failure)).toEqual([]);
  expect(bestOf(searched).objectives.loss).toBe(9);
  const insights = insightsOf(searched);
  expect(insights).toContain('loss tends to be lower when passes has "inline" before "prune"');
  expect(insights).toContain('loss tends to be lower when flags includes "pgo"');
});

it('closes in on a target, and keeps to a requirement on the same number', async () => {
  const problem = {
    name: 'slump',
    parameters: { a: unit, b: unit },
    objectives: [{ name: 'slump', goal: 'target', target: 120 }],
    requirements: [{ name: 'slump', min: 100, max: 150 }],
  };
  const evaluate = ({ a, b }) => ({ slump: 30 + 200 * a * b + 40 * b });
  const result = await optimize(problem, { evaluate, budget: 16, seed: 1 });
  expect(bestOf(result).objectives.slump).toBeCloseTo(120, 0);
  expect(result.candidates.slice(-5).flatMap(({ unmet }) => unmet)).toEqual([]);
});
