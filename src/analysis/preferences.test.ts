import { expect, test } from 'vitest';
import { mostBalanced } from '../pareto/minimax';
import { PROBLEM } from '../test-support/runs';
import { applyPreferences, neighboursOf, NO_PREFERENCES } from './preferences';

const front = [1, 2, 3, 4, 5, 6, 7].map((id) => ({
  id,
  objectives: { latency: id, cost: 8 - id },
  point: [id, 8 - id],
}));
const pick = (preferences) =>
  applyPreferences(PROBLEM, front, { ...NO_PREFERENCES, ...preferences }).pick?.id;

test('the pick is the minimax one, within the limits and by the weights', () => {
  expect(pick({})).toBe(mostBalanced(front).id);
  expect(pick({ limits: { latency: 3 } })).toBe(2);
  expect(pick({ limits: { latency: 3, cost: 2 } })).toBeUndefined();
  expect([0, 3].map((latency) => pick({ weights: { latency } }))).toEqual([7, 2]);
});

test('a neighbour is the next step up in an objective, and an end has none beyond it', () => {
  expect([3, 0].map((index) => neighboursOf(front[index], front).map(({ id }) => id))).toEqual([[3, 5], [2]]);
});

test('with three objectives, a neighbour is near in all of them', () => {
  const front = [
    [5, 5, 5],
    [4.9, 0, 10],
    [4, 6, 5],
    [6, 4, 5.5],
    [10, 10, 0],
  ].map((point, index) => ({ id: index + 1, point }));
  expect(neighboursOf(front[0], front).map(({ id }) => id)).toEqual([3, 4, 5]);
});
