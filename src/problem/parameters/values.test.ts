import fc from 'fast-check';
import { expect, test } from 'vitest';
import { randomFrom } from '../../numeric/random';
import { faultIn, faultsIn } from '../config';
import { allConfigs, randomConfig } from '../space';
import { closestValue, levelCount, positionOf, valueAt, valueAtLevel } from './values';

const check = (property) => fc.assert(property, { seed: 1, numRuns: 1000 });

test('each step of a decimal range is the number that a person would write, and is valid', () => {
  const whole = (min, max) => fc.integer({ min, max });
  check(
    fc.property(whole(-2e9, 2e9), whole(1, 99), whole(1, 30), whole(0, 12), (start, step, steps, places) => {
      const at = (units) => Number(`${units}e-${places}`);
      const range = { type: 'float', low: at(start), high: at(start + steps * step), step: at(step) };
      expect(levelCount(range)).toBe(steps + 1);
      for (const level of [0, 1, steps]) {
        expect(valueAtLevel(range, level)).toBe(at(start + level * step));
        expect(faultIn('x', range, at(start + level * step))).toBeNull();
      }
    }),
  );
});

test('a step past the top of a range is not a value, however large the steps', () => {
  expect(closestValue({ type: 'int', low: 0, high: 2 ** 32 - 1, step: 2 ** 31 }, 2 ** 32)).toBe(2 ** 31);
  expect(closestValue({ type: 'float', low: 0, high: 1, step: 0.3 }, 1)).toBe(0.9);
});

const parameters = [
  { type: 'int', low: 1, high: 256, log: true },
  { type: 'int', low: -7, high: 20, step: 4 },
  { type: 'int', low: 3, high: 3 },
  { type: 'float', low: 1e-9, high: 1e3, log: true },
  { type: 'float', low: 0.001, high: 1, step: 0.1, log: true },
  { type: 'float', low: -1e-12, high: 1e-12 },
  { type: 'float', low: 1e-120, high: 5e-120, step: 1e-120 },
  { type: 'categorical', choices: [8, 1, 64] },
  { type: 'categorical', choices: ['a', 1, true] },
  { type: 'bool' },
];

test("any position gives a valid value, and that value's position gives it again", () => {
  check(
    fc.property(fc.constantFrom(...parameters), fc.nat(1000), (parameter, thousandths) => {
      const value = valueAt(parameter, thousandths / 1000);
      expect(faultIn('x', parameter, value)).toBeNull();
      expect(valueAt(parameter, positionOf(parameter, value))).toBe(value);
    }),
  );
});

test('end values get a full share, numeric choices are in order, and a log scale has its middle by ratio', () => {
  const across = (parameter) => [0.01, 0.32, 0.34, 0.66, 0.68, 0.99].map((at) => valueAt(parameter, at));
  expect(across({ type: 'int', low: 1, high: 3 })).toEqual([1, 1, 2, 2, 3, 3]);
  expect(across({ type: 'categorical', choices: [10, 9, 1] })).toEqual([1, 1, 9, 9, 10, 10]);
  expect(valueAt({ type: 'float', low: 1e-4, high: 1, log: true }, 0.5)).toBe(0.01);
});

test('a space with a chain of conditions lists exactly the configs that can be drawn', () => {
  const space = {
    depth: { type: 'int', low: 1, high: 2, when: { kind: ['tree'] } },
    kind: { type: 'categorical', choices: ['tree', 'flat'], when: { on: [true] } },
    on: { type: 'bool' },
  };
  const expected = [
    { on: false },
    { depth: 1, kind: 'tree', on: true },
    { depth: 2, kind: 'tree', on: true },
    { kind: 'flat', on: true },
  ];
  const random = randomFrom(1);
  const drawn = Array.from({ length: 100 }, () => JSON.stringify(randomConfig(space, random)));
  expect(allConfigs(space)).toEqual(expected);
  expect(new Set(drawn)).toEqual(new Set(expected.map((config) => JSON.stringify(config))));
  expect(expected.flatMap((config) => faultsIn(space, config))).toEqual([]);
  expect(allConfigs({ x: { type: 'float', low: 0, high: 1 } })).toBeNull();
});
