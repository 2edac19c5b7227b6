import { expect, test } from 'vitest';
import { joinWords, splitWords } from '../words';
import { edited, mappingIn } from './edit';
import fc from 'fast-check';

test('an edit keeps the comments and the order of a YAML text', () => {
  const text = '# Mine\nparameters:\n  a: { type: int, low: 1 } # first\n  b: { type: bool }\nconstraints:\n';
  const edits = [
    { path: ['parameters', 'a', 'low'], value: 2 },
    { path: ['parameters', 'a'], rename: 'z' },
    { path: ['parameters', 'c'], value: { type: 'categorical', choices: ['no', 1] } },
    { path: ['parameters', 'b'], value: undefined },
    { path: ['constraints', 0], value: '!z' },
    { path: ['seeds', 0, 'z'], value: undefined },
  ];
  expect(edited(text, edits)).toBe(
    '# Mine\nparameters:\n  z: { type: int, low: 2 } # first\n  c: { type: categorical, choices: [ no, 1 ] }\nconstraints:\n  - "!z"\n',
  );
});

test('an edit through an alias, or in JSON, changes that one place', () => {
  const edit = [{ path: ['b', 'low'], value: 2 }];
  for (const text of ['a: &r { low: 1 }\nb: *r', '{"a": {"low": 1}, /* too */ "b": {"low": 1},}'])
    expect(mappingIn(edited(text, edit))).toEqual({ a: { low: 1 }, b: { low: 2 } });
});

test('any text that is set reads back as it was', () => {
  const texts = fc.string({ unit: fc.constantFrom(...'ab1 \t\n:#-"\'{}[],|>é'), maxLength: 20 });
  fc.assert(
    fc.property(texts, texts, (first, second) => {
      const paths = [['name'], ['evaluator', 'source'], ['parameters', 'x', 'unit']];
      const text = [first, second].reduce(
        (old, value) =>
          edited(
            old,
            paths.map((path) => ({ path, value })),
          ),
        'parameters:\n  x: { type: bool }\n',
      );
      expect(mappingIn(text)).toEqual({
        name: second,
        evaluator: { source: second },
        parameters: { x: { type: 'bool', unit: second } },
      });
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test('any words survive being written as a line', () => {
  const words = fc.array(fc.string({ unit: fc.constantFrom(...'a "\'\\{}'), maxLength: 6 }));
  fc.assert(
    fc.property(words, (given) => void expect(splitWords(joinWords(given))).toEqual(given)),
    { seed: 1, numRuns: 1000 },
  );
});
