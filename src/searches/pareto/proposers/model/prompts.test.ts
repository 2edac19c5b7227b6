import { expect, it } from 'vitest';
import { at, finished, measure, PROBLEM, proposing } from '../../../../test-support/runs';
import { keysAsked, rowsIn } from '../../../../test-support/scripted-model';

it('every call begins with the same description of the problem, and holds neither its code nor its benchmark keys', async () => {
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
  expect(new Set(state.calls.map(({ kind }) => kind)).size).toBe(4);
  expect(new Set(state.calls.map(({ system, prompt }) => system + prompt.split('## Results')[0])).size).toBe(
    1,
  );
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

it('a prompt has every result, the feedback, the budget, and how the earlier reasons turned out', async () => {
  const { requests } = await finished({
    problem: { seeds: [at(10), at(20, 900)], example: at(77) },
    settings: { population: 3, generations: null, budget: 7 },
    evaluate: (config) => ({ ...(measure(config) as object), feedback: `queue of ${config.x}` }),
    proposals: [proposing(at(1), at(10, 5), at(-1))],
  });
  expect(requests[0]?.prompt).toContain('Begin with the config that you expect to be best');
  const { prompt } = requests[1]!;
  expect(prompt)
    .toContain(`5 candidates so far: 3 valid (2 on the front), 2 failed. The table has all of them.
id | x | y | latency | cost | outcome
1 | 10 | 0 | 10 | 990 | FRONT
2 | 20 | 900 | - | - | failed: y of 900 overheats
3 | 1 | 0 | 1 | 999 | FRONT
4 | 10 | 5 | 15 | 995 | beaten by 1
5 | -1 | 0 | - | - | refused: x must be`);
  for (const part of [
    'queue of 10',
    'queue of 20',
    '{"x":77,"y":0}',
    'Scripted guide',
    'Scripted insight',
    '- 3: A try. → FRONT\n- 4: A try. → beaten by 1\n- 5: A try. → failed',
    'Measuring a config again gives the same result.',
    'room to measure 2 more candidates',
  ])
    expect(prompt).toContain(part);
  expect(keysAsked(requests[1]!)).toEqual(['diagnoses', 'guide', 'insights', 'candidates']);
});

it('a prompt names what is unexplored, and what the latest results never vary', async () => {
  const mode = { type: 'categorical', choices: ['plain', 'fast', 'safe'] } as const;
  const { requests } = await finished({
    problem: {
      parameters: { ...PROBLEM.parameters, mode },
      seeds: [0, 100, 200, 300, 400, 1000].map((x) => ({ ...at(x), mode: x ? 'plain' : 'fast' })),
    },
    settings: { repairRounds: 0 },
  });
  expect(requests[0]?.prompt).toContain(`## What is unexplored
- The last 6 results all have y = 0.
- x: no result between 400 and 1000
- y: no result above 0
- mode: no result has safe; only one result has fast`);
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
    respond: ({ index }) =>
      JSON.stringify({
        ...{ diagnoses: [ramble(index)], guide: [ramble(index)], insights: [ramble(index)] },
        candidates: Array.from({ length: 60 }, (_, x) => ({
          config: at((index * 60 + x) % 1000, index),
          reason: ramble(x),
        })),
      }),
  });
  expect(result.candidates).toHaveLength(720);
  expect(result.front.length).toBeGreaterThan(200);
  expect(Math.max(...requests.map(({ prompt }) => prompt.length))).toBeLessThan(50_000);
  const last = requests.at(-1)!;
  expect(last.prompt).toMatch(/660 candidates so far.* The table has \d+ of them/);
  expect(rowsIn(last)).toEqual(expect.arrayContaining([1, 659, 660]));
});
