import { expect, test } from 'vitest';
import { sameFields } from './fields';
import { closeNumber } from './number';
import { contains, exact } from './text';

test.each([
  [' **Card_Arrival**.\n', 'card_arrival', 1],
  ['"Café  au lait"', 'cafe\u0301 au lait', 1],
  ['It is billing', 'billing', 0],
  ['-5', '5', 0],
  ['C', 'C++', 0],
  ['.5', '5', 0],
])('exact: %j against %j is %d', (output, expected, score) => {
  expect(exact(output, expected).score).toBe(score);
});

test.each([
  ['It is BILLING, I think', 'billing', 1],
  ["I don't know", 'no', 0],
  ['120', '12', 0],
  ['12.5', '12', 0],
  ['about 3.12', '12', 0],
  ['It is 12. 5 is wrong', '12', 1],
  ['3,12', '12', 0],
  ['3, 12', '12', 1],
  ['it is 1.5, or so', '1.5', 1],
  ['答案是北京市', '北京', 1],
])('contains: %j against %j is %d', (output, expected, score) => {
  expect(contains(output, expected).score).toBe(score);
});

test.each([
  ['3 + 4 makes $1,250.00.', 'so 2 * 625\n#### 1250', 0, 1],
  ['It is −3', '-3', 0, 1],
  ['pages 10-12', '12', 0, 1],
  ['1, 2,3', '3', 0, 1],
  ['about .5', '0.52', 0.05, 1],
  ['3.14', '3.1', 0.01, 0],
  ['no idea', '0', 1, 0],
])('number: %j against %j within %d is %d', (output, expected, tolerance, score) => {
  expect(closeNumber(output, expected, tolerance).score).toBe(score);
});

test('JSON is scored field by field, and the feedback names each that is wrong', () => {
  expect(
    sameFields(
      { name: 'ADA', age: '36', city: { zip: '1234' }, extra: 1 },
      { name: 'Ada', age: 36, city: { zip: '01234' }, tags: [] },
    ),
  ).toEqual({
    score: 0.5,
    feedback:
      'Wrong in 2 of 4 fields: city.zip must be "01234", and is "1234"; tags must be [], and is missing.',
  });
});
