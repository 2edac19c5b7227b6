import { expect, test } from 'vitest';
import { canonicalKey } from '../base/json';
import { faultsIn, normaliseConfig } from './config';
import { namesIn } from './constraints';
import fc from 'fast-check';

const parameters = {
  batch: { type: 'int', low: 1, high: 256 },
  share: { type: 'float', low: 0, high: 1, step: 0.1 },
  precision: { type: 'categorical', choices: ['fp16', 8] },
  fast: { type: 'bool' },
  draft: { type: 'int', low: 1, high: 8, when: { fast: [true] } },
  note: { type: 'text', maxLength: 2 },
  layers: { type: 'json', schema: { type: 'array', items: { type: 'integer' } } },
};
const valid = { batch: 8, share: 0.3, precision: 'fp16', fast: false, note: '🙂🙂', layers: [1] };
const faultsWith = (change) => faultsIn(parameters, normaliseConfig(parameters, { ...valid, ...change }));

test('quotes, letter case, rounding errors and inactive parameters make no difference', () => {
  const loose = {
    layers: '[1]',
    note: '🙂🙂',
    draft: 99,
    fast: 'False',
    precision: ' FP16',
    share: 0.1 + 0.2,
    Batch: '8.0',
  };
  expect(normaliseConfig(parameters, loose)).toEqual(valid);
  expect(normaliseConfig(parameters, { precision: '8' })).toEqual({ precision: 8 });
  const cities = { city: { type: 'categorical', choices: ['Zürich'] } };
  expect(normaliseConfig(cities, { city: 'Zu\u0308rich' })).toEqual({ city: 'Zürich' });
  expect(faultsWith({})).toEqual([]);
});

test.each([
  [{ batch: 257 }, 'batch must be a whole number from 1 to 256, not 257'],
  [{ batch: 1.5 }, 'not 1.5'],
  [{ batch: '' }, 'not ""'],
  [{ batch: '0x10' }, 'not "0x10"'],
  [{ batch: null }, 'not null'],
  [{ share: 0.35 }, 'in steps of 0.1, not 0.35'],
  [{ precision: 'fp8' }, 'one of "fp16", 8, not "fp8"'],
  [{ fast: true }, 'draft is missing: give a whole number from 1 to 8, since fast is true'],
  [{ note: '🙂🙂🙂' }, 'at most 2 characters, not 3 characters'],
  [{ layers: [1, 'a'] }, 'layers[1] does not fit the schema'],
  [{ constructor: 1 }, '"constructor" is not a parameter'],
])('%j is neither clamped nor filled in, and the fault says what to change', (change, message) => {
  expect(faultsWith(change)).toEqual([expect.stringContaining(message)]);
});

test('a whole number beside a large step is not moved onto it', () => {
  const bytes = { type: 'int', low: 0, high: 2 ** 34, step: 2 ** 32 };
  expect(normaliseConfig({ bytes }, { bytes: 2 ** 32 + 1 })).toEqual({ bytes: 2 ** 32 + 1 });
});

test('of two spellings of one name, neither is dropped in silence', () => {
  expect(normaliseConfig(parameters, { Batch: 1, BATCH: 2 })).toEqual({ batch: 1, BATCH: 2 });
});

test('any config can be checked, and normalising it twice changes nothing more', () => {
  const configs = fc.dictionary(
    fc.constantFrom(...Object.keys(parameters), 'BATCH', '__proto__'),
    fc.jsonValue(),
  );
  fc.assert(
    fc.property(configs, (config) => {
      const once = normaliseConfig(parameters, config);
      expect(canonicalKey(normaliseConfig(parameters, once))).toBe(canonicalKey(once));
      expect(faultsIn(parameters, once)).not.toEqual([]);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('a canonical key ignores the order of keys, but not types or the order of a list', () => {
  expect(canonicalKey({ a: { x: 1, y: 0 }, b: 2 })).toBe(canonicalKey({ b: 2, a: { y: -0, x: 1 } }));
  expect(new Set([1, '1', [1, 2], [2, 1]].map(canonicalKey)).size).toBe(4);
});

test('a constraint reads the names from outside itself, and guards those that may be missing', () => {
  expect(namesIn('(a ?? 0) + b < 3 && list.every((n) => n > config["c-d"])')).toEqual({
    reads: ['a', 'b', 'list', 'config', 'c-d'],
    guards: ['a'],
  });
  expect(namesIn('(a > 1) ^ (b > 1)').reads).toEqual(['a', 'b']);
});

test.each([
  ['a = 1', '"===" compares'],
  ['b && (a = 1)', '"===" compares'],
  ['1 <= a <= 5', 'do not chain'],
  ['a^2 + b^2 < 9', 'not a power'],
  ['a; b', 'one expression'],
])('the constraint %s is refused', (constraint, cause) => {
  expect(() => namesIn(constraint)).toThrow(cause);
});
