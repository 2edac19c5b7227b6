import { expect, test } from 'vitest';
import { CODECS } from './codecs';

test.each([
  ['list', '3.9, 3.10, 3.1', ['3.9', '3.10', '3.1']],
  ['list', '"3.9", "3.10", 3.11', ['3.9', '3.10', '3.11']],
  ['list', '007, 7, 008', ['007', '7', '008']],
  ['list', '0.10, 0.5, 1.0, auto, null', [0.1, 0.5, 1, 'auto', null]],
  ['mapping', 'python: 3.10, lot: 007, rate: 0.10', { python: '3.10', lot: '007', rate: 0.1 }],
  ['value', '3.10', '3.10'],
  ['value', 'null', null],
])('the %s %j is read as %j, and shown so that it reads the same', (codec, text, value) => {
  const { read, show } = CODECS[codec];
  expect([read(text), read(show(value))]).toEqual([value, value]);
});
