import { expect, test } from 'vitest';
import { answerInCheck } from './promptfoo';

test('a check for any of several texts becomes a list of answers, and one for all of them is refused', () => {
  expect(answerInCheck('icontains-any: UK, Britain', 'contains', 2)).toBe('["UK","Britain"]');
  expect(() => answerInCheck('contains-all: a,b', 'contains', 2)).toThrow('"contains-all"');
});
