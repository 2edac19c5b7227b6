import { expect, test } from 'vitest';
import { normal, randomFrom } from '../numeric/random';
import { indistinctFrom, indistinctPairs } from './indistinct';
import { describeNoise } from './uncertainty';

/** A front of these points, in which each objective has the given standard error. */
function frontOf(errors, points) {
  const names = Object.keys(errors);
  const front = points.map((point, index) => {
    const means = Object.fromEntries(names.map((name, axis) => [name, point[axis]]));
    return { id: index + 1, status: 'valid', unmet: [], measurements: [], point, means, errors };
  });
  const noise = Object.fromEntries(names.map((name) => [name, { size: errors[name], relative: false }]));
  const problem = { objectives: names.map((name) => ({ name, goal: 'min', unit: 'ms' })), evaluator: {} };
  return { state: { problem, noise, front, candidates: front }, front };
}

const ids = (candidates) => candidates.map(({ id }) => id);

test.each([
  ['within the noise of both objectives', { a: 1, b: 1 }, [0, 2.8], [2.8, 0], true],
  ['beyond the noise of one', { a: 1, b: 1 }, [0, 2.9], [1, 0], false],
  ['apart only in an exact objective', { a: 1, b: 0 }, [0, 50], [1, 0], true],
  ['trading one exact objective for another', { a: 1, b: 0, c: 0 }, [0, 1, 0], [0, 0, 1], false],
  ['without any noisy objective', { a: 0, b: 0 }, [0, 1], [0, 2], false],
])('two members %s are joined or told apart', (_, errors, one, other, joined) => {
  const { state, front } = frontOf(errors, [one, other]);
  expect(ids(indistinctFrom(state, front, front[0]))).toEqual(joined ? [2] : []);
  expect(indistinctPairs(state, front).map(ids)).toEqual(joined ? [[1, 2]] : []);
});

test('with one objective, the best is compared with the candidates behind it', () => {
  const { state, front } = frontOf({ time: 1 }, [[10], [12], [20]]);
  expect(ids(indistinctFrom(state, [front[0]], front[0]))).toEqual([2]);
});

test('the chart pairs a member exactly if its panel names a later one', () => {
  const random = randomFrom(1);
  const points = Array.from({ length: 60 }, () => [20 * normal(random), 5 * normal(random)]);
  const { state, front } = frontOf({ a: 1, b: 1 }, points);
  const named = front.filter((one) =>
    indistinctFrom(state, front, one).some(({ point }) => point[0] > one.point[0]),
  );
  const paired = indistinctPairs(state, front).map(([one]) => one);
  expect(named.length).toBeGreaterThan(5);
  expect(new Set(ids(paired))).toEqual(new Set(ids(named)));
});

test('the noise is told for the numbers that have any', () => {
  expect(describeNoise(frontOf({ time: 1.234, size: 0 }, []).state)).toBe(
    'Results are noisy, by about 1.2 ms in time.',
  );
});
