import { expect, test } from 'vitest';
import { mentionsIn, withRename } from './mentions';

const mended = (raw, renames) => mentionsIn(raw, renames, {}).map((mention) => mention.mended);

test('an old name is found in code and constraints, but not inside other names or choices', () => {
  const raw = {
    parameters: { most: {} },
    constraints: ['Math.max(max, 2) < config.max + config["max"]', 'mode === "max" && max_age > 1'],
    evaluator: { source: 'function evaluate({ max }) {\n  const maximum = 1;\n  return max;\n}' },
  };
  expect(mentionsIn(raw, withRename({ max: 'top' }, 'top', 'most'), {})).toMatchObject([
    { place: 'constraint 1', mended: 'Math.max(most, 2) < most + most' },
    { lines: [1, 3], mended: 'function evaluate({ most }) {\n  const maximum = 1;\n  return most;\n}' },
  ]);
});

test('in a command only placeholders count', () => {
  const evaluator = { command: ['bench', '--fast={{fast}}', '{{ fast ? --fast }}', 'fast'] };
  expect(mended({ parameters: { quick: {} }, evaluator }, { fast: 'quick' })).toEqual([
    '--fast={{quick}}',
    '{{ quick ? --fast }}',
  ]);
});

test('a rename that was undone is forgotten, and code is not given a name that it could not hold', () => {
  const evaluator = { source: 'const evaluate = ({ a }) => a;' };
  expect(mended({ parameters: { a: {} }, evaluator }, { a: 'b' })).toEqual([]);
  expect(mended({ parameters: { 'b-c': {} }, evaluator }, { a: 'b-c' })).toEqual([null]);
});
