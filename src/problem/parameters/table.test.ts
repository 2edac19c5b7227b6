import { Validator } from '@cfworker/json-schema';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { canonicalKey } from '../../base/json';
import { randomFrom } from '../../numeric/random';
import { parseProblem } from '../checking/parse';
import { faultInNarrowing, narrowed } from '../narrowing';
import { randomConfig } from '../space';
import { domainOf, PARAMETER_TYPES } from './table';

/** Declarations of each type. A free-form one comes with `values`, since none can be drawn. */
const EXAMPLES = [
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
  { type: 'permutation', items: ['parse', 'fold', 3, 'emit'] },
  { type: 'permutation', items: ['only'] },
  { type: 'subset', items: ['a', 'b', 'c', 'd', 'e'] },
  { type: 'subset', items: [8, 1, 64, 2, 5, 7], min: 2, max: 3 },
  { type: 'text', values: ['', 'Be brief.'] },
  { type: 'text', maxLength: 2, values: ['🙂🙂'] },
  { type: 'code', file: 'f.py', source: 'x = 1\n', values: ['x = 1\n', ''] },
  { type: 'json', values: [null, { a: [1] }] },
  { type: 'json', schema: { type: 'array', items: { type: 'integer' } }, values: [[], [1, 2]] },
];

const check = (property) => fc.assert(property, { seed: 1, numRuns: 200 });
const parse = (x) =>
  parseProblem({
    name: 'p',
    parameters: { x },
    objectives: [{ name: 'y', goal: 'min' }],
    evaluator: { manual: true },
  });

test('every type has an example, and so is held to the contract', () => {
  expect(new Set(EXAMPLES.map(({ type }) => type))).toEqual(new Set(Object.keys(PARAMETER_TYPES)));
});

test('a misspelt type is told the known ones, together with its other errors', () => {
  expect(parse({ type: 'integer', low: 2, high: 1 }).errors.map(({ message }) => message)).toEqual([
    expect.stringContaining('must be one of "int", "float", "categorical", "bool", "text", "json"'),
    'must not be above high (1), but is 2',
  ]);
});

describe.each(EXAMPLES)('%j', ({ values: given, ...parameter }) => {
  const { describe: inWords, read, fault, forModel, encoding, range, choices } = domainOf(parameter);
  const random = randomFrom(1);
  const values = given ?? Array.from({ length: 200 }, () => randomConfig({ x: parameter }, random).x);

  test('its declaration is read as it is, also with numbers and flags in quotes', () => {
    const quoted = Object.entries(parameter).map(([key, value]) => [
      key,
      typeof value === 'object' ? value : String(value),
    ]);
    for (const declaration of [parameter, Object.fromEntries(quoted)])
      expect(parse(declaration)).toMatchObject({ problem: { parameters: { x: parameter } }, warnings: [] });
  });

  test('its checks take any declaration', () => {
    const { schema, check: checkDeclaration } = PARAMETER_TYPES[parameter.type];
    const declarations = fc.dictionary(fc.constantFrom(...Object.keys(schema.shape)), fc.jsonValue());
    check(fc.property(declarations, (declaration) => void [...(checkDeclaration?.(declaration) ?? [])]));
  });

  test('its values fit, are read as they are, and are allowed by the schema that a model gets', () => {
    const validator = new Validator(structuredClone(forModel().schema));
    for (const value of values) {
      expect(fault(value)).toBeNull();
      expect(read(value)).toEqual(value);
      expect(validator.validate(value).valid).toBe(true);
    }
    expect(inWords()).not.toBe('');
    expect(forModel().tokens).toBeGreaterThan(0);
  });

  test('any value can be checked, and reading it twice changes nothing more', () => {
    check(
      fc.property(fc.jsonValue(), (value) => {
        expect(read(read(value))).toEqual(read(value));
        expect(fault(value)).not.toBe('');
      }),
    );
  });

  test.runIf(encoding)(
    'parts from any positions join to a valid value, whose own parts give it again',
    () => {
      const { scales, join, partOf } = encoding;
      check(
        fc.property(fc.tuple(...scales.map(() => fc.nat(1000))), (thousandths) => {
          const value = join(scales.map((scale, index) => scale.valueAt(thousandths[index] / 1000)));
          expect(fault(value)).toBeNull();
          expect(
            join(scales.map((scale, index) => scale.valueAt(scale.positionOf(partOf(value, index))))),
          ).toEqual(value);
        }),
      );
    },
  );

  test.runIf(encoding?.whole)('its neighbours fit, and differ unless there is only one value', () => {
    for (const value of values) {
      const neighbour = encoding.whole.neighbour(value, random);
      expect(fault(neighbour)).toBeNull();
      expect(canonicalKey(neighbour) === canonicalKey(value)).toBe(encoding.count === 1);
    }
  });

  test.runIf(encoding?.count < 1000)('its listing has each value once', () => {
    const listed = Array.from({ length: encoding.count }, (_, level) => encoding.valueAtLevel(level));
    const keys = new Set(listed.map(canonicalKey));
    expect(keys.size).toBe(encoding.count);
    expect(listed.filter(fault)).toEqual([]);
    expect(values.filter((value) => !keys.has(canonicalKey(value)))).toEqual([]);
  });

  test.runIf(encoding)('it has features that name it, and each is a number for every value', () => {
    const features = encoding.features('width', values);
    expect(features).not.toEqual([]);
    for (const { label, of } of features) {
      expect(label).toContain('width');
      expect(values.map(of).every(Number.isFinite)).toBe(true);
    }
  });

  test.runIf(range ?? choices)('it can be narrowed to one value, which is then all that is drawn', () => {
    const [x] = values;
    const narrowing = range ? { low: x, high: x } : { choices: [x] };
    expect(faultInNarrowing({ x: parameter }, 'x', narrowing)).toBeNull();
    expect(randomConfig(narrowed({ x: parameter }, { x: narrowing }), random)).toEqual({ x });
  });
});
