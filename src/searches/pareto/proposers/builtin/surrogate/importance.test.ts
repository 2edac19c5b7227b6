import { expect, test } from 'vitest';
import { finished } from '../../../../../test-support/runs';
import { importancesIn } from './importance';

test('importance finds the parameter behind each objective and behind the failures', async () => {
  const range = { type: 'float', low: 0, high: 1 };
  const { state } = await finished({
    problem: {
      parameters: { a: range, b: range, c: range, mode: { type: 'categorical', choices: ['p', 'q', 'r'] } },
    },
    settings: { proposer: 'random', generations: 6 },
    evaluate: ({ a, b, c, mode }) =>
      c > 0.7 ? { error: 'hot' } : { latency: (a - 0.5) * (a - 0.5) + b / 50, cost: mode === 'q' ? 2 : 1 },
  });
  expect(
    importancesIn(state).map(({ of, shares }) => [
      of,
      [...shares].filter(([, share]) => share > 0.7).map(([name]) => name),
    ]),
  ).toEqual([
    ['latency', ['a']],
    ['cost', ['mode']],
    [null, ['c']],
  ]);
});
