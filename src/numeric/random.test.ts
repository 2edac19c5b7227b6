import { expect, test } from 'vitest';
import { normal, randomFrom, sample } from './random';

const draws = (count, draw) => Array.from({ length: count }, draw);
const mean = (values) => values.reduce((a, b) => a + b) / values.length;

test('equal labels give equal streams, and labels that only look alike do not', () => {
  expect(draws(5, randomFrom(1, 'a'))).toEqual(draws(5, randomFrom(1, 'a')));
  const labels = [[1, 23], [12, 3], [123], ['123'], [23, 1]];
  expect(new Set(labels.map((label) => randomFrom(...label)())).size).toBe(labels.length);
});

test('draws are uniform along a stream and across neighbouring seeds', () => {
  for (const values of [draws(10_000, randomFrom(1)), draws(10_000, (_, seed) => randomFrom(seed)())]) {
    const counts = draws(10, (_, bin) => values.filter((value) => Math.floor(value * 10) === bin).length);
    expect(mean(counts)).toBe(1000);
    expect(counts.filter((count) => Math.abs(count - 1000) > 120)).toEqual([]);
  }
});

test('normal draws have a mean of 0 and a variance of 1', () => {
  const random = randomFrom(2);
  const values = draws(20_000, () => normal(random));
  expect(mean(values)).toBeCloseTo(0, 1);
  expect(mean(values.map((value) => value * value))).toBeCloseTo(1, 1);
});

test('a sample repeats no item, and reaches every order', () => {
  const random = randomFrom(3);
  const pairs = new Set(draws(100, () => sample(['a', 'b', 'c'], 2, random).join('')));
  expect([...pairs].sort()).toEqual(['ab', 'ac', 'ba', 'bc', 'ca', 'cb']);
  expect(sample([1, 2], 5, random).sort()).toEqual([1, 2]);
  expect(sample([1, 2], -1, random)).toEqual([]);
});
