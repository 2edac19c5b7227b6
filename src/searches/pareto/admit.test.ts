import { describe, expect, it } from 'vitest';
import { at, finished, NO_INSIGHTS, PROBLEM, proposing, type Plan } from '../../test-support/runs';

const oneRound = (plan: Plan) =>
  finished({ ...plan, settings: { ...NO_INSIGHTS, repairRounds: 0, ...plan.settings } });
const thrice = { evaluator: { ...PROBLEM.evaluator, repeats: 3 } };

describe('duplicates', () => {
  it('are found whatever the order of keys, the spelling of numbers and the inactive parameters', async () => {
    const { result, jobs } = await oneRound({
      problem: {
        parameters: {
          ...PROBLEM.parameters,
          draft: { type: 'int', low: 1, high: 8, when: { x: [7] } },
        },
      },
      proposals: ['[{"x": 1, "y": 2}, {"y": 2.0, "x": 1.0}, {"x": "1", "y": 2, "draft": 4}]'],
    });
    expect(jobs.map(({ config }) => config)).toEqual([at(1, 2)]);
    expect(result.generations).toMatchObject([{ valid: 1, failed: 0, duplicates: 2 }]);
  });

  it('include the example, unless it is also a seed', async () => {
    const plan = { proposals: [proposing(at(1), at(2))] };
    const proposed = await oneRound({ ...plan, problem: { example: at(1) } });
    expect(proposed.result.candidates).toMatchObject([{ config: at(2) }]);
    const seeded = await oneRound({ ...plan, problem: { example: at(1), seeds: [at(1), at(1)] } });
    expect(seeded.result.candidates).toMatchObject([{ config: at(1), author: 'seed' }, { config: at(2) }]);
  });

  it("follow the evaluator's key, which an invalid config does not take", async () => {
    const { result } = await oneRound({
      inspect: ({ x, y }) => ({
        key: String(x),
        failure: y === 9 ? { phase: 'validate', message: 'not 9' } : undefined,
      }),
      proposals: [proposing(at(1, 9), at(1, 1), at(1, 2))],
    });
    expect(result.generations).toMatchObject([{ valid: 1, failed: 1, duplicates: 1 }]);
  });
});

describe('validation', () => {
  it('is free, says what to change, and never clamps or invents a value', async () => {
    const { result, jobs } = await oneRound({
      inspect: ({ x }) => (x === 5 ? { failure: { phase: 'validate', message: 'x must be even' } } : {}),
      proposals: [proposing(at(1001), { x: 1 }, at(5))],
    });
    expect(result.candidates.map(({ config, failure, measured }) => [config, failure, measured])).toEqual([
      [at(1001), { phase: 'validate', message: 'x must be a whole number from 0 to 1000, not 1001' }, false],
      [{ x: 1 }, { phase: 'validate', message: 'y is missing: give a whole number from 0 to 1000' }, false],
      [at(5), { phase: 'validate', message: 'x must be even' }, false],
    ]);
    expect(jobs).toEqual([]);
    expect(result).toMatchObject({ evaluations: 0, front: [], best: null, hypervolume: 0 });
  });
});

describe('the cache', () => {
  it('measures equal artifacts once, within a round and across rounds', async () => {
    const { result, jobs } = await oneRound({
      settings: { generations: 2 },
      inspect: ({ x }) => ({ artifact: { x: x ?? null } }),
      proposals: [proposing(at(1, 0), at(1, 5), at(2)), proposing(at(1, 7))],
    });
    expect(jobs.map(({ artifact }) => artifact)).toEqual([{ x: 1 }, { x: 2 }]);
    expect(result).toMatchObject({ evaluations: 2, cacheHits: 2, cacheMisses: 2, front: [1, 3] });
    expect(result.candidates.map(({ measured }) => measured)).toEqual([true, false, true, false]);
    expect(result.candidates.map(({ objectives }) => objectives?.latency)).toEqual([1, 1, 2, 1]);
  });

  it('shares a failure too', async () => {
    const { result } = await oneRound({
      inspect: () => ({ artifact: 'same' }),
      proposals: [proposing(at(1, 900), at(2))],
    });
    expect(result.candidates.map(({ failure }) => failure?.message)).toEqual(
      Array(2).fill('y of 900 overheats'),
    );
  });
});

describe('evaluation', () => {
  it('spends the budget when it fails too, and names the objective that is no finite number', async () => {
    const costs = [undefined, NaN, Infinity, '3'];
    const { result } = await oneRound({
      evaluate: ({ x }) => ({ latency: 1, cost: costs[Number(x)] }),
      proposals: [proposing(at(0), at(1), at(2), at(3))],
    });
    const failure = { phase: 'evaluate', message: expect.stringContaining('the objective cost') };
    expect(result.candidates).toMatchObject(Array(4).fill({ failure, measured: true, objectives: null }));
    expect(result.evaluations).toBe(4);
  });

  it('gives each repeat its own seed and evaluation, and the front their mean', async () => {
    const latencies = [1, 2, 6];
    const { result, jobs } = await oneRound({
      problem: thrice,
      evaluate: () => ({ latency: latencies.shift(), cost: 0.1 }),
      proposals: [proposing(at(1))],
    });
    expect(new Set(jobs.map(({ seed }) => seed)).size).toBe(3);
    expect(result).toMatchObject({ evaluations: 3, candidates: [{ objectives: { latency: 3, cost: 0.1 } }] });
  });

  it('takes a finite mean of the largest numbers', async () => {
    const latencies = [1.5e308, -1.5e308, 0];
    const { result } = await oneRound({
      problem: thrice,
      evaluate: () => ({ latency: latencies.shift(), cost: 1 }),
      proposals: [proposing(at(1))],
    });
    expect(result.candidates[0]?.objectives?.latency).toBe(0);
  });

  it('fails a candidate if one of its repeats fails', async () => {
    const results = [{ latency: 1, cost: 1 }, { error: 'crashed' }, { latency: 1, cost: 1 }];
    const { result } = await oneRound({
      problem: thrice,
      evaluate: () => results.shift(),
      proposals: [proposing(at(1))],
    });
    expect(result).toMatchObject({ front: [], candidates: [{ failure: { message: 'crashed' } }] });
  });

  it('does not begin a candidate whose repeats the budget has no room for', async () => {
    const { result } = await oneRound({ problem: thrice, settings: { proposer: 'random', budget: 8 } });
    expect(result).toMatchObject({ evaluations: 6, stopReason: 'budget', candidates: { length: 2 } });
  });

  it('keeps as many in flight as the concurrency allows, and no more', async () => {
    let inFlight = 0;
    let most = 0;
    await oneRound({
      settings: { proposer: 'random', concurrency: 3 },
      async evaluate() {
        most = Math.max(most, ++inFlight);
        await new Promise(setImmediate);
        inFlight--;
        return { latency: 1, cost: 1 };
      },
    });
    expect(most).toBe(3);
  });
});

it('a candidate keeps its place, its author, its reason and its valid parents', async () => {
  const child = { config: at(3), reason: 'Between the two.', parents: [1, 2, 1, 99] };
  const { result } = await finished({
    problem: { seeds: [at(1), at(1, 900)] },
    settings: { ...NO_INSIGHTS, population: 1 },
    proposals: [proposing(at(-1)), JSON.stringify({ candidates: [child] })],
  });
  expect(result.candidates.at(-1)).toMatchObject({
    ...{ id: 4, generation: 1, round: 1, author: 'model-offspring' },
    ...{ reason: 'Between the two.', parents: [1], measured: true },
  });
});
