import { expect, test } from 'vitest';
import { randomFrom } from '../numeric/random';
import { faultsIn } from './config';
import { allConfigs, firstConfig, randomConfig, seedsOf } from './space';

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

test('the config to try first for code is the seed of its run', () => {
  const parameters = {
    program: { type: 'code', file: 'a.py', source: 'pass' },
    rate: { type: 'float', low: 0, high: 1, default: 0.9 },
  };
  const problem = { parameters, constraints: [], seeds: [] };
  expect(firstConfig(problem)).toEqual({ program: 'pass', rate: 0.9 });
  expect(seedsOf(problem)).toEqual([firstConfig(problem)]);
});
