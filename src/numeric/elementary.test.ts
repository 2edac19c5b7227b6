import fc from 'fast-check';
import { expect, test } from 'vitest';
import { exp, log, pow } from './elementary';

const near = (found, expected) => Math.abs(found - expected) <= 4 * Number.EPSILON * Math.abs(expected);

test("exp is within a few units in the last place of the engine's", () => {
  const grid = Array.from({ length: 20_001 }, (_, index) => -706.9 + index * 0.07083);
  expect([...grid, 1e-20, -1e-9, 709.78].filter((x) => !near(exp(x), Math.exp(x)))).toEqual([]);
});

test("log is within a few units in the last place of the engine's", () => {
  const positive = fc.oneof(
    fc.double({ min: Number.MIN_VALUE, max: Number.MAX_VALUE, noNaN: true }),
    fc.double({ min: 0.5, max: 2, noNaN: true }),
  );
  fc.assert(
    fc.property(positive, (x) => near(log(x), Math.log(x))),
    { seed: 1, numRuns: 5000 },
  );
});

test('the ends of the domains give the usual values', () => {
  expect([0, -Infinity, -800, 710, Infinity, NaN].map(exp)).toEqual([1, 0, 0, Infinity, Infinity, NaN]);
  expect([1, 0, -1, Infinity, NaN].map(log)).toEqual([0, -Infinity, NaN, Infinity, NaN]);
  expect([pow(0, 0), pow(0, 2), pow(5, 0)]).toEqual([1, 0, 1]);
  expect(pow(2, 10)).toBeCloseTo(1024, 10);
});
