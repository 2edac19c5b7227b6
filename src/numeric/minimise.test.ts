import { expect, test } from 'vitest';
import { minimise } from './minimise';

test("the descent reaches the bottom of Rosenbrock's valley", () => {
  const lossAt = ([x, y]) => ({
    value: (1 - x) ** 2 + 100 * (y - x * x) ** 2,
    gradient: Float64Array.of(2 * (x - 1) - 400 * x * (y - x * x), 200 * (y - x * x)),
  });
  const [x, y] = minimise(lossAt, Float64Array.of(-1.2, 1), 1000, 1e-14);
  expect(x).toBeCloseTo(1, 5);
  expect(y).toBeCloseTo(1, 5);
});

test('the descent keeps to its allowance, and out of places where the function is undefined', () => {
  let calls = 0;
  const lossAt = ([x]) => ({ value: (calls++, x > 1 ? NaN : -x), gradient: Float64Array.of(-1) });
  const [x] = minimise(lossAt, Float64Array.of(0.1), 15, 0);
  expect(calls).toBe(15);
  expect(x).toBeGreaterThan(0.9);
  expect(x).toBeLessThanOrEqual(1);
});
