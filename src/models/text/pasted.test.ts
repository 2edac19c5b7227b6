import { expect, it } from 'vitest';
import { versionsOfPasted } from './pasted';

it('gives the text as it was pasted first, and nothing else if there is nothing to mend', () => {
  const text = '{"reason": "Says “hello”, “twice”."}';
  expect(versionsOfPasted(text)).toEqual([text]);
});

it.each([
  ['{“a”: “b”, “c”: [“d”]}', '{"a": "b", "c": ["d"]}'],
  ['{“a”: “the “best”, it says”}', '{"a": "the “best”, it says"}'],
  ['{“a”: “a 5" pipe”}', '{"a": "a 5\\" pipe"}'],
  ['Here’s the “JSON”, as asked: {„a“: 1}', 'Here’s the “JSON”, as asked: {"a": 1}'],
  ['{“a”: “cut o', '{"a": "cut o'],
  ['{"max\\_rate": \\[−1\\]}', '{"max_rate": [-1]}'],
  ['[cite_start]{"a":\u200b "b [cite: 1, 2]"}', '{"a": "b "}'],
])('mends %s', (pasted, mended) => {
  expect(versionsOfPasted(pasted)).toContain(mended);
});
