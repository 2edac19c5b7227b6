import { expect, test } from 'vitest';
import type { Problem } from '../../../problem/schema';
import { PROBLEM } from '../../../test-support/runs';
import { beliefsReplySchema, readBeliefs } from './model';

const problem: Problem = {
  ...PROBLEM,
  parameters: {
    ...PROBLEM.parameters,
    mode: { type: 'categorical', choices: ['fast', 'safe', 'off'] },
    cache: { type: 'bool' },
    note: { type: 'text' },
  },
};

test('beliefs are read as their writer meant them', () => {
  const given = [
    {
      type: 'Promising',
      parameter: 'X',
      low: '10',
      high: 200,
      choices: null,
      objective: null,
      conditions: [],
    },
    {
      type: 'promising',
      parameter: 'mode',
      choices: 'FAST',
      objective: 'Latency',
      reason: ' Skips checks. ',
    },
    { kind: 'decreases', parameter: 'cache', objective: 'cost' },
    { type: 'fails', when: { y: { min: 800 }, cache: 'false' } },
    { type: 'fails', parameter: 'x', max: 3 },
    { type: 'lowers', parameter: 'cache', objective: 'cost', reason: 'Said twice.' },
  ];
  expect(readBeliefs(given, problem)).toEqual({
    beliefs: [
      { type: 'promising', parameter: 'x', min: 10, max: 200 },
      {
        type: 'promising',
        parameter: 'mode',
        choices: ['fast'],
        objective: 'latency',
        reason: 'Skips checks.',
      },
      { type: 'lowers', parameter: 'cache', objective: 'cost' },
      {
        type: 'fails',
        conditions: [
          { parameter: 'y', min: 800 },
          { parameter: 'cache', choices: [false] },
        ],
      },
      { type: 'fails', conditions: [{ parameter: 'x', max: 3 }] },
    ],
    dropped: [],
  });
});

test.each([
  ['x is good', 'must be a mapping'],
  [null, 'must be a mapping'],
  [{ type: { toString: 1 } }, 'type must be one of "promising"'],
  [{ type: 'raises', parameter: 'mod', objective: 'cost' }, 'does not have. Did you mean "mode"?'],
  [{ type: 'raises', parameter: 'mode', objective: 'cost' }, 'whose values have no order'],
  [{ type: 'raises', parameter: 'x' }, 'objective is missing'],
  [
    { type: 'raises', parameter: 'x', objective: 'costs' },
    'is no objective or required number. Did you mean "cost"?',
  ],
  [{ type: 'promising', parameter: 'x' }, 'needs a min, a max or both'],
  [{ type: 'promising', parameter: 'x', min: 9, max: 2 }, 'has a min above its max'],
  [{ type: 'promising', parameter: 'x', min: 2000 }, 'covers no value of x'],
  [{ type: 'promising', parameter: 'x', min: 1.2, max: 1.8 }, 'covers no value of x'],
  [{ type: 'promising', parameter: 'x', min: 0 }, 'covers every value of x'],
  [{ type: 'promising', parameter: 'mode', min: 1 }, 'needs choices'],
  [{ type: 'promising', parameter: 'note', choices: ['a'] }, 'has no range or choices'],
  [
    { type: 'fails', conditions: [{ parameter: 'mode', choices: ['slow'] }] },
    'conditions[0].choices[0] can never',
  ],
])('the belief %j is dropped with its reason, and the others stay', (bad, reason) => {
  const good = { type: 'raises', parameter: 'y', objective: 'cost' };
  expect(readBeliefs([bad, good], problem)).toEqual({
    beliefs: [good],
    dropped: [expect.stringContaining(reason)],
  });
});

test('a reply without a list states nothing, and a long list is cut', () => {
  expect([undefined, null, 'none'].map((given) => readBeliefs(given, problem))).toEqual([null, null, null]);
  const many = Array.from({ length: 20 }, (_, min) => ({ type: 'promising', parameter: 'x', min: min + 1 }));
  expect(readBeliefs(many, problem)).toEqual({
    beliefs: many.slice(0, 12),
    dropped: ['Only the first 12 beliefs were kept'],
  });
});

test('the schema of a reply leaves a model no list or text that can go on for ever', () => {
  const unbounded = [];
  JSON.stringify(beliefsReplySchema(['x', 'y']), (_, part) => {
    if (['array', 'string'].includes(part?.type) && !(part.maxItems ?? part.maxLength ?? part.enum))
      unbounded.push(part);
    return part;
  });
  expect(unbounded).toEqual([]);
});
