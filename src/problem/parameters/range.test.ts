import fc from 'fast-check';
import { expect, test } from 'vitest';
import { domainOf } from './table';

test('each step of a decimal range is the number that a person would write, and is valid', () => {
  const whole = (min, max) => fc.integer({ min, max });
  fc.assert(
    fc.property(whole(-2e9, 2e9), whole(1, 99), whole(1, 30), whole(0, 12), (start, step, steps, places) => {
      const at = (units) => Number(`${units}e-${places}`);
      const { encoding, fault } = domainOf({
        type: 'float',
        low: at(start),
        high: at(start + steps * step),
        step: at(step),
      });
      expect(encoding.count).toBe(steps + 1);
      for (const level of [0, 1, steps]) {
        expect(encoding.valueAtLevel(level)).toBe(at(start + level * step));
        expect(fault(at(start + level * step))).toBeNull();
      }
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test('a step past the top of a range is not a value, however large the steps', () => {
  expect(domainOf({ type: 'int', low: 0, high: 2 ** 32 - 1, step: 2 ** 31 }).range.closest(2 ** 32)).toBe(
    2 ** 31,
  );
  expect(domainOf({ type: 'float', low: 0, high: 1, step: 0.3 }).range.closest(1)).toBe(0.9);
});

test('end values get a full share, numeric choices are in order, and a log scale has its middle by ratio', () => {
  const valueAt = (parameter, position) => domainOf(parameter).encoding.scales[0].valueAt(position);
  const across = (parameter) => [0.01, 0.32, 0.34, 0.66, 0.68, 0.99].map((at) => valueAt(parameter, at));
  expect(across({ type: 'int', low: 1, high: 3 })).toEqual([1, 1, 2, 2, 3, 3]);
  expect(across({ type: 'categorical', choices: [10, 9, 1] })).toEqual([1, 1, 9, 9, 10, 10]);
  expect(valueAt({ type: 'float', low: 1e-4, high: 1, log: true }, 0.5)).toBe(0.01);
});
