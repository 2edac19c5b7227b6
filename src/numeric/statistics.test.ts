import { expect, test } from 'vitest';
import { centredRanks, correlationP, logFisherP, median } from './statistics';

test('the median is the middle value, or the mean of the middle two', () => {
  expect([median([10, 2, 9]), median([10, 2, 9, 1]), median([])]).toEqual([9, 5.5, NaN]);
});

test('equal values share a rank, and a missing one is neutral', () => {
  expect([...centredRanks([5, NaN, 1, 5, 9])]).toEqual([0, 0, -1.5, 0, 1.5]);
});

test("the chance of an overlap is that of Fisher's tea tasting", () => {
  expect(Math.exp(logFisherP(4, 4, 0, 4))).toBeCloseTo(1 / 70, 12);
  expect(Math.exp(logFisherP(3, 4, 1, 4))).toBeCloseTo(17 / 70, 12);
  expect(Math.exp(logFisherP(0, 4, 4, 4))).toBeCloseTo(1, 12);
});

test("the chance of a correlation matches Student's critical values", () => {
  expect(correlationP(0.576, 10)).toBeCloseTo(0.05, 3);
  expect(correlationP(-0.4487, 30)).toBeCloseTo(0.01, 3);
});
