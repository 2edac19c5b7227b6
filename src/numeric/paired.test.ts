import { expect, test } from 'vitest';
import { pairedDifference, studentQuantile } from './paired';
import { normal, randomFrom } from './random';

test.each([
  [1, 12.706],
  [5, 2.571],
  [10, 2.228],
  [29, 2.045],
  [1000, 1.962],
])("Student's bound with %d degrees of freedom is %d", (freedom, bound) => {
  expect(studentQuantile(freedom)).toBeCloseTo(bound, 2);
});

test('five wins and no loss could be chance, and six could not, as by the sign test', () => {
  const low = (wins) =>
    pairedDifference(
      Array.from({ length: 30 }, (_, row) => Number(row < wins)),
      1,
    ).interval[0];
  expect(low(5)).toBeLessThan(0);
  expect(low(6)).toBeGreaterThan(0);
});

test('rows that all tie still leave room for a difference', () => {
  expect(pairedDifference(new Array(20).fill(0), 1).interval[1]).toBeGreaterThan(0.1);
});

test.each([5, 20, 100])(
  'with %d rows the interval holds the true difference at least 94 times in 100',
  (rows) => {
    const random = randomFrom(rows);
    for (const draw of [() => Number(random() < 0.7) - Number(random() < 0.5), () => 0.2 + normal(random)]) {
      const intervals = Array.from(
        { length: 2000 },
        () => pairedDifference(Array.from({ length: rows }, draw), 1).interval,
      );
      expect(intervals.filter(([low, high]) => low <= 0.2 && 0.2 <= high).length).toBeGreaterThanOrEqual(
        1880,
      );
    }
  },
);
