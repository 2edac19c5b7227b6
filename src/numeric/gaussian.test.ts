import { expect, test } from 'vitest';
import { cumulative, inverseMillsRatio } from './gaussian';

test.each([
  [0, 0.5],
  [1.96, 0.9750021048517795],
  [-0.3, 0.3820885778110474],
  [-3.3, 4.834241423837776e-4],
  [-6.1, 5.303423262948808e-10],
  [-20, 2.7536241186062337e-89],
])('the normal probability below %d is right to seven digits', (z, known) => {
  expect(Math.abs(cumulative(z) / known - 1)).toBeLessThan(1e-7);
});

test('the hazard stays accurate where the density and the probability both underflow', () => {
  expect(inverseMillsRatio(0)).toBeCloseTo(Math.sqrt(2 / Math.PI), 12);
  expect(inverseMillsRatio(-1000)).toBeCloseTo(1000.001, 7);
  expect(inverseMillsRatio(1000)).toBe(0);
});
