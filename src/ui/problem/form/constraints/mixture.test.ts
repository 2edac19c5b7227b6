import { expect, test } from 'vitest';
import { constraintFor, likelyMixture, mixtureIn, numericParameters } from './mixture';

const share = { type: 'float', low: 0, high: '1' };
const parameters = numericParameters({
  parameters: {
    a: share,
    'b-c': share,
    class: { ...share, when: { on: true } },
    heat: { type: 'int', low: 20, high: 300 },
    on: { type: 'bool' },
    broken: { type: 'float' },
  },
});

test('a new mixture takes the shares, and is read back from its constraint', () => {
  const mixture = likelyMixture(parameters);
  const constraint = constraintFor(mixture, parameters);
  expect(constraint).toBe('a + config["b-c"] + (config["class"] ?? 0) === 1');
  expect(mixtureIn(constraint, parameters)).toEqual(mixture);
  expect(mixtureIn('heat + a <= 50', parameters)).toEqual({
    parts: ['heat', 'a'],
    relation: '<=',
    total: 50,
  });
});

test.each([
  'a + 2 * heat <= 5',
  'a + heat < 5',
  'a + heat >= 5',
  'a + config["class"] === 1',
  'a + on <= 1',
  'a +',
])('%s is no mixture', (constraint) => expect(mixtureIn(constraint, parameters)).toBeNull());
