import { describe, expect, it } from 'vitest';
import { randomFrom } from '../../numeric/random';
import { parseProblem } from '../checking/parse';
import { faultsIn } from '../config';
import { allConfigs, randomConfig } from '../space';
import { polytopeOf } from './polytope';
import { holds, linearConstraintOf, partsOf } from './recognition';

const unit = { type: 'float', low: 0, high: 1 };
const named = (count) => Array.from({ length: count }, (_, index) => `x${index}`);
const all = (count, parameter) => Object.fromEntries(named(count).map((name) => [name, { ...parameter }]));
const sum = (count) => named(count).join(' + ');
const total = (config) => Object.values(config).reduce((a, b) => a + b, 0);

function draws(parameters, constraints, count) {
  const random = randomFrom('draws');
  return Array.from({ length: count }, () => randomConfig(parameters, random, constraints));
}

describe('recognising linear constraints', () => {
  const parameters = {
    a: unit,
    b: unit,
    'max-batch': { type: 'int', low: 1, high: 8 },
    fast: { type: 'bool' },
    mode: { type: 'categorical', choices: ['x', 'y'] },
  };

  it.each([
    ['a + 2 * b <= 5', { a: 1, b: 2 }, -Infinity, 5],
    ['1 === a + b', { a: -1, b: -1 }, -1, -1],
    ['(a - b) / 4 + 1 > -b * 2', { a: 0.25, b: 1.75 }, -1, Infinity],
    ['config["max-batch"] + 3 * fast >= config.a', { 'max-batch': 1, fast: 3, a: -1 }, 0, Infinity],
    ['Math.abs(a + b - 1) <= 0.25', { a: 1, b: 1 }, 0.75, 1.25],
  ])('reads %s', (text, coefficients, low, high) => {
    const found = linearConstraintOf(text, parameters);
    expect(Object.fromEntries(found.terms.map((term) => [term.name, term.coefficient]))).toEqual(
      coefficients,
    );
    expect([found.low, found.high]).toEqual([low, high]);
  });

  it.each([
    'a * b <= 1',
    '1 / a <= 2',
    'a / 0 <= 2',
    'a !== b',
    'a <= 1 || b <= 1',
    'mode + 1 === 2',
    'fast === 1',
    'Math.abs(a) >= 0.5',
    'Math.abs(a) <= b',
    '(a ?? 1) + b <= 1',
  ])('leaves %s to the sandbox', (text) => {
    expect(partsOf(text, parameters)).toEqual({ linear: [], rest: `(${text})` });
  });

  it('splits a conjunction', () => {
    const { linear, rest } = partsOf('a + b <= 1 && (mode === "x" || fast) && a >= b', parameters);
    expect([linear.length, rest]).toEqual([2, '(mode === "x" || fast)']);
  });

  it.each([
    ['<=', 10],
    ['<', 6],
    ['===', 4],
    ['>', 111],
    ['>=', 115],
  ])('compares steps as decimals in x0 + x1 %s 0.3', (operator, count) => {
    const steps = all(2, { ...unit, step: 0.1 });
    const constraint = linearConstraintOf(`x0 + x1 ${operator} 0.3`, steps);
    expect(allConfigs(steps).filter((config) => holds(constraint, config))).toHaveLength(count);
  });

  it('tells large whole numbers apart', () => {
    const constraint = linearConstraintOf('x0 + x1 <= 1e12', all(2, { type: 'int', low: 0, high: 1e12 }));
    expect([0, 1].map((x1) => holds(constraint, { x0: 1e12, x1 }))).toEqual([true, false]);
  });
});

describe('drawing inside linear constraints', () => {
  const counts = { type: 'int', low: 0, high: 40 };

  it.each([
    ['ten shares of at most 1', all(10, unit), [`${sum(10)} <= 1`]],
    ['a mixture of 200', all(200, unit), [`${sum(200)} === 1`]],
    ['a mixture in steps', all(12, { ...unit, step: 0.05 }), [`${sum(12)} === 1`]],
    ['a mixture with a tolerance', all(4, unit), [`Math.abs(${sum(4)} - 1) < 1e-9`]],
    ['an equality as two inequalities', all(4, unit), [`${sum(4)} <= 1`, `1 <= ${sum(4)}`]],
    ['a nearly full box', all(8, unit), [`${sum(8)} > 7.9`]],
    ['a chain', all(10, unit), named(9).map((name, index) => `${name} < x${index + 1}`)],
    ['a chain of counts', all(8, counts), named(7).map((name, index) => `${name} < x${index + 1}`)],
    ['coins', all(3, counts), ['3 * x0 + 5 * x1 + 7 * x2 === 200']],
    ['three of twenty bools', all(20, { type: 'bool' }), [`${sum(20)} === 3`]],
    ['listed sizes', all(5, { type: 'categorical', choices: [8, 16, 32, 64] }), [`${sum(5)} === 128`]],
    ['log scales', all(6, { type: 'float', low: 1e-6, high: 1, log: true }), [`${sum(6)} === 0.01`]],
    ['counts and floats', { ...all(3, counts), y: unit }, [`${sum(3)} + 2 * y === 20.5`]],
    [
      'a blend',
      { ...all(5, unit), x0: { ...unit, low: 0.1, high: 0.3 } },
      [
        `${sum(5)} === 1`,
        '4.1 * x0 + 4.7 * x1 + 5.3 * x2 + 5.9 * x3 + 5 * x4 === 4.9',
        '0.3 * x1 + 0.7 * x2 >= 0.2 && x3 <= x4',
      ],
    ],
  ])('meets %s, with varied configs', (_, parameters, constraints) => {
    const configs = draws(parameters, constraints, 30);
    const polytope = polytopeOf(parameters, constraints);
    const random = randomFrom('nearest');
    const moved = draws(parameters, [], 30).map((config) => polytope.nearest(config, random));
    for (const found of [configs, moved]) {
      expect(found.flatMap((config) => faultsIn(parameters, config))).toEqual([]);
      expect(found.filter((config) => !polytope.contains(config))).toEqual([]);
      expect(new Set(found.map((config) => JSON.stringify(config))).size).toBeGreaterThan(10);
    }
  });

  it('draws a mixture about uniformly, in short decimals that add up', () => {
    const configs = draws(all(5, unit), [`${sum(5)} === 1`], 1000);
    expect(Math.max(...configs.map((config) => Math.abs(total(config) - 1)))).toBeLessThan(1e-12);
    expect(JSON.stringify(configs)).not.toMatch(/\.\d{7}/);
    for (const limit of [0.05, 0.2, 0.5]) {
      const share = configs.flatMap(Object.values).filter((value) => value > limit).length / 5000;
      expect(Math.abs(share - (1 - limit) ** 4)).toBeLessThan(0.04);
    }
  });

  it('fills the inside of an inequality, and keeps off its bound', () => {
    const totals = draws(all(10, unit), [`${sum(10)} <= 1`], 500)
      .map(total)
      .sort();
    expect(totals[250]).toBeCloseTo(0.5 ** 0.1, 1);
    expect(totals.at(-1)).toBeLessThan(1);
  });

  it('moves a config to the nearest one inside', () => {
    const polytope = polytopeOf(all(3, unit), [`${sum(3)} === 1`]);
    expect(polytope.nearest({ x0: 0.9, x1: 0.5, x2: 0.1 }, randomFrom())).toEqual({
      x0: 0.7,
      x1: 0.3,
      x2: 0,
    });
  });

  it('applies a constraint only while its parameters are active, unless they have a default', () => {
    const parameters = { on: { type: 'bool' }, ...all(2, unit), y: { ...unit, when: { on: [true] } } };
    const sums = (text, on) =>
      draws(parameters, [text], 20)
        .filter((config) => config.on === on)
        .map(({ x0, x1, y = 0 }) => Number((x0 + x1 + y).toFixed(9)));
    expect(new Set(sums('x0 + x1 + y === 1', true))).toEqual(new Set([1]));
    expect(sums('x0 + x1 + y === 1', false)).not.toContain(1);
    expect(new Set(sums('x0 + x1 + (y ?? 0) === 1', false))).toEqual(new Set([1]));
  });

  it.each([
    [all(3, unit), [`${sum(3)} === 4`]],
    [all(3, unit), ['x0 + x1 >= 1.5', 'x1 + x2 <= 0.2']],
    [all(3, counts), ['2 * x0 + 4 * x1 === 7']],
  ])('leaves a draw as it is where nothing fits', (parameters, constraints) => {
    expect(draws(parameters, constraints, 3)).toEqual(draws(parameters, [], 3));
  });
});

it.each([
  [['x0 + x1 === 1'], []],
  [
    ['x0 < 1', 'x0 + x1 === 3'],
    ["constraints.1 can't be met: within their ranges, its terms add up to between 0 and 2"],
  ],
  [['x0 + x1 === 0.75'], [expect.stringMatching(/^constraints.0 seems impossible: no values on the steps/)]],
  [['x0 > x1', 'x1 > x0'], [expect.stringMatching(/^constraints seem to rule each other out/)]],
])('warns of the constraints %j as needed', (constraints, expected) => {
  const { warnings } = parseProblem({
    name: 'shares',
    parameters: all(2, { ...unit, step: 0.1 }),
    constraints,
    objectives: [{ name: 'cost', goal: 'min' }],
    evaluator: { manual: true },
  });
  expect(warnings.map(({ path, message }) => `${path.join('.')} ${message}`)).toEqual(expected);
});
