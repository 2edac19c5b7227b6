import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bulkOf, extentAround } from './extent';
import { formatTick, scaleFor, scaleWithin } from './scale';

const value = fc.double({ min: 1e-9, max: 1e15, noNaN: true });

test('a scale holds its values on a few distinct ticks, also when they are equal', () => {
  fc.assert(
    fc.property(value, fc.option(value), fc.constantFrom('linear', 'negative', 'log'), (a, b, kind) => {
      const ends = [a, b ?? a].map((end) => (kind === 'negative' ? -end : end)).sort((x, y) => x - y);
      const scale = scaleFor([ends[0], ends[1]], kind === 'log', 7);
      for (const end of ends) expect(Math.abs(scale.share(end) - 0.5)).toBeLessThanOrEqual(0.5 + 1e-6);
      expect(scale.ticks.length).toBeGreaterThan(1);
      expect(scale.ticks.length).toBeLessThan(12);
      expect(new Set(scale.ticks.map(formatTick)).size).toBe(scale.ticks.length);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('an outlier far from the front does not set the scale', () => {
  expect(extentAround([10, 20], [10, 20, 28, 5000], false)).toEqual([10, 28]);
});

test('nor does one that is on the front, at either end', () => {
  expect(extentAround([10, 12, 15, 20, 1e9], [10, 12, 15, 20, 1e9], false)).toEqual([10, 20]);
  expect(bulkOf([-1e9, 10, 12, 15, 20, 21, 1e9, NaN])).toEqual([10, 12, 15, 20, 21]);
});

test('a few values, two large groups and a steady growth have no outlier', () => {
  const groups = Array.from({ length: 40 }, (_, index) => index + (index < 20 ? 0 : 1e6));
  for (const values of [[1, 2, 1e9], groups, [1, 10, 100, 1e3, 1e4, 1e5]])
    expect(bulkOf(values)).toEqual(values);
});

test('a zoomed scale keeps its ends and has ticks, also between two powers', () => {
  expect(scaleWithin([31, 38], true, 5)).toMatchObject({
    log: true,
    domain: [31, 38],
    ticks: [32, 34, 36, 38],
  });
});
