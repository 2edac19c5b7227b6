import { expect, test } from 'vitest';
import { typedQuantity } from './typed-quantity';

test.each([
  ['en', '1.050', { value: 1.05 }],
  ['en', '1,050', { error: 'Write 1050 or 1.05.' }],
  ['de', '1.050', { error: 'Write 1050 or 1,05.' }],
  ['de', '1,125', { value: 1.125 }],
  ['de', '1,125 s', { value: 1125, hint: '1125 ms' }],
  ['de', '0.125', { value: 0.125 }],
  ['de', '1.240,5', { value: 1240.5 }],
  ['en', '0,25 s', { value: 250, hint: '250 ms' }],
  ['en', '3 kg', { error: 'Give it in ms.' }],
])('in the language %s, a latency of %j is %j', (language, text, reading) => {
  expect(typedQuantity(text, { name: 'latency', unit: 'ms' }, language)).toEqual(reading);
});
