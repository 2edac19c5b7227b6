import { describe, expect, it } from 'vitest';
import type { Problem } from '../../problem/schema';
import { at, finished, NO_INSIGHTS, PROBLEM, proposing } from '../../test-support/runs';
import { opened } from '../../test-support/sandbox-problems';
import { shownIn } from '../../test-support/scripted-model';

/** The result of a run whose candidates have exactly these objectives. */
async function resultWith(points: number[][], corner?: number) {
  const { result } = await finished({
    problem: {
      seeds: points.map((_, index) => at(index)),
      reference: corner === undefined ? undefined : { point: { latency: corner, cost: corner } },
    },
    settings: { proposer: 'random', generations: 0 },
    evaluate: ({ x }) => ({ latency: points[Number(x)]?.[0], cost: points[Number(x)]?.[1] }),
  });
  return result;
}

// prettier-ignore
describe('results', () => {
  it('count an infinite objective as a failure', async () => {
    const result = await resultWith([[1, Infinity], [2, 5], [3, 4]], 10);
    expect(result).toMatchObject({ front: [2, 3], hypervolume: 47 });
    expect(result.candidates[0]?.failure?.message).toContain('cost');
  });

  it('have the exact hypervolume', async () => {
    expect(await resultWith([[1, 4], [2, 2], [4, 1]], 5)).toMatchObject({ hypervolume: 11, best: 2 });
    expect(await resultWith([[1, 4], [2, 2], [4, 1], [3, 1.5]], 5)).toMatchObject({ hypervolume: 11.5 });
  });

  it('derive a reference from which each extreme adds something', async () => {
    const { reference, hypervolume } = await resultWith([[1, 4], [2, 2], [4, 1]]);
    const { latency = NaN, cost = NaN } = reference?.point ?? {};
    expect(reference?.derived).toBe(true);
    expect(Math.min(latency, cost)).toBeGreaterThan(4);
    expect(hypervolume).toBeCloseTo((cost - 4) + 2 * (cost - 2) + (latency - 4) * (cost - 1));
  });

  it('count equal objectives once, the first', async () => {
    expect(await resultWith([[3, 3], [1, 2], [2, 1], [1, 2]])).toMatchObject({ front: [2, 3], best: 2 });
  });

  it('choose the best by the worst rank, not by the values', async () => {
    const result = await resultWith([[1, 900], [2, 899], [800, 898], [801, 2], [802, 1]]);
    expect(result.best).toBe(3);
  });
});

it('results respect an objective that is maximised', async () => {
  const { result } = await finished({
    problem: {
      objectives: [PROBLEM.objectives[0]!, { name: 'cost', goal: 'max' }],
      seeds: [at(20), at(10)],
      reference: { point: { latency: 100, cost: 900 } },
    },
    settings: { proposer: 'random', generations: 0 },
  });
  expect(result).toMatchObject({ front: [2], hypervolume: 90 * 90 });
});

it.each(['model', 'builtin'] as const)('a constant objective gives %s no NaN', async (proposer) => {
  const { result, events } = await finished({
    settings: { proposer, generations: 2, population: 4 },
    evaluate: ({ x }) => ({ latency: x, cost: 7 }),
  });
  expect(result).toMatchObject({ status: 'completed', front: [result.best] });
  expect(result.hypervolume).toBeGreaterThan(0);
  expect(JSON.stringify(events)).not.toContain('NaN');
});

it('the final JSON of a reply is read, past braces in prose, a draft and a brace in a string', async () => {
  const answer = JSON.stringify({ candidates: [{ config: at(2), reason: 'closes with }' }] });
  const { result } = await finished({
    settings: { ...NO_INSIGHTS, repairRounds: 0 },
    proposals: [`I vary {x} and {y.\n<think>${proposing(at(1))}</think>\n${answer}`],
  });
  expect(result.candidates).toMatchObject([{ config: at(2), reason: 'closes with }' }]);
});

describe('in the sandbox', () => {
  function sandboxed(source: string, rest: Partial<Problem>, timeout?: number) {
    const problem: Problem = { ...PROBLEM, ...rest, evaluator: { language: 'javascript', source, timeout } };
    return { problem, parts: opened(problem) };
  }

  it('neither a broken constraint nor an error with perfect scores reaches the front or breeds', async () => {
    const { result, requests } = await finished({
      ...sandboxed(
        `const evaluate = ({ x }) =>
          x === 1 ? { error: 'out of memory', latency: 0, cost: 0 } : { latency: x, cost: x };`,
        { constraints: ['x > 0'], seeds: [at(0), at(1), at(5)] },
      ),
      settings: { ...NO_INSIGHTS, population: 1, concurrency: 1 },
      proposals: [JSON.stringify([{ config: at(6), parents: [1, 2, 3] }])],
    });
    expect(result).toMatchObject({ front: [3], best: 3, evaluations: 4 });
    expect(result.candidates).toMatchObject([
      { failure: { phase: 'validate', message: expect.stringContaining('x > 0') }, measured: false },
      { failure: { phase: 'evaluate', message: 'out of memory' }, objectives: null },
      {},
      { parents: [3] },
    ]);
    expect(shownIn(requests[0]!, 'The Pareto front').map(({ id }) => id)).toEqual([3]);
  });

  it('an endless loop times out, and the other candidates finish', async () => {
    const source = 'function evaluate({ x }) { while (x === 2); return { latency: x, cost: -x }; }';
    const { result } = await finished({
      ...sandboxed(source, { seeds: [at(1), at(2), at(3)] }, 1),
      settings: { proposer: 'random', generations: 0, concurrency: 1 },
    });
    expect(result).toMatchObject({ front: [1, 3], candidates: [{}, { failure: { phase: 'timeout' } }, {}] });
  });
});
