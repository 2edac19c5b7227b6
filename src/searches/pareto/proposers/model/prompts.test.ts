import { expect, it } from 'vitest';
import { at, finished, measure, PROBLEM, proposing } from '../../../../test-support/runs';
import { kindOf } from '../../../../test-support/scripted-model';

it('all seven kinds of call describe the problem, and hold neither its code nor its benchmark keys', async () => {
  const { requests, state } = await finished({
    problem: {
      description: 'A cache in front of a slow disk.',
      parameters: {
        ...PROBLEM.parameters,
        x: { type: 'int', low: 0, high: 1000, unit: 'MB', description: 'size of the cache' },
      },
      constraints: ['x + y < 5000'],
      objectives: [
        { name: 'latency', goal: 'min', unit: 'ms' },
        { name: 'cost', goal: 'max' },
      ],
      evaluator: { language: 'javascript', source: 'const SECRET = 1;', file: 'SECRET.js' },
      source: 'SECRET paper',
      checks: [{ config: 'SECRET optimum' }],
      reference: { hypervolume: 987654 },
    },
    settings: { population: 2, generations: 2 },
    proposals: [proposing(at(1), at(-1)), proposing(at(2)), proposing(at(3)), proposing(at(4))],
  });
  expect(new Set(requests.map(kindOf)).size).toBe(7);
  expect(state.calls.map(kindOf)).toEqual(state.calls.map(({ kind }) => kind));
  for (const { prompt, body } of requests) {
    expect(prompt).toContain('A cache in front of a slow disk.');
    expect(prompt).toMatch(/x \(MB\): a whole number from 0 to 1000.*size of the cache/);
    expect(prompt).toContain('latency (ms): minimise');
    expect(prompt).toContain('cost: maximise');
    expect(prompt).toContain('x + y < 5000');
    expect(JSON.stringify(body)).not.toMatch(/SECRET|987654/);
    expect(body).not.toHaveProperty('temperature');
  }
});

it('an offspring prompt has the results, the feedback and all that was learnt', async () => {
  const { asked, result } = await finished({
    problem: { seeds: [at(10), at(20, 900)], example: at(77) },
    settings: { population: 1 },
    evaluate: (config) => ({ ...(measure(config) as object), feedback: `queue of ${config.x}` }),
    proposals: [proposing(at(1))],
  });
  const { constraintGuide, performanceInsights } = result.generations[0]!;
  for (const part of [
    'latency = 10, cost = 990',
    'queue of 10',
    'queue of 20',
    '{"x":77,"y":0}',
    constraintGuide!.text,
    performanceInsights!.text,
    result.candidates[1]!.insight,
  ]) {
    expect(asked('offspring')[0]?.prompt).toContain(part);
  }
});

it('prompts stay small in a long run with long messages and long insights', async () => {
  const ramble = (index: unknown) => `${index} ${'and so on '.repeat(2000)}`;
  const word = (number: number) =>
    number.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[Number(digit)]!);
  const { requests, result } = await finished({
    settings: { generations: 6, population: 60, repairRounds: 1 },
    evaluate: ({ x }) =>
      Number(x) % 2
        ? { error: ramble(word(Number(x))) }
        : { latency: x, cost: -Number(x), feedback: ramble(x) },
    respond: (request) =>
      /^(initial|offspring)/.test(kindOf(request))
        ? proposing(
            ...Array.from({ length: 60 }, (_, x) => at((request.index * 60 + x) % 1000, request.index)),
          )
        : ramble(request.index),
  });
  expect(result.candidates).toHaveLength(720);
  expect(result.front.length).toBeGreaterThan(200);
  expect(Math.max(...requests.map(({ prompt }) => prompt.length))).toBeLessThan(26_000);
});
