import fc from 'fast-check';
import { expect, test } from 'vitest';
import { extentAround, formatTick, scaleFor, shareOf } from './scale';

const value = fc.double({ min: 1e-9, max: 1e15, noNaN: true });

test('a scale holds its values on a few distinct ticks, also when they are equal', () => {
  fc.assert(
    fc.property(value, fc.option(value), fc.constantFrom('linear', 'negative', 'log'), (a, b, kind) => {
      const ends = [a, b ?? a].map((end) => (kind === 'negative' ? -end : end)).sort((x, y) => x - y);
      const scale = scaleFor([ends[0], ends[1]], kind === 'log', 7);
      for (const end of ends) expect(Math.abs(shareOf(scale, end) - 0.5)).toBeLessThanOrEqual(0.5 + 1e-6);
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
