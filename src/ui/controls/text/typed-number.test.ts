import { expect, test } from 'vitest';
import { faultInNumber, typedNumber } from './typed-number';

test.each([
  ['2,6', 2.6],
  [' −2,6 ', -2.6],
  ['0,001', 0.001],
  ['2,', 2],
  ['1.000', 1],
  ['1,5e-3', 0.0015],
  ['1 000', 1000],
  ['1,000,000', 1e6],
  ['1,234.5', 1234.5],
  ['1.234,5', 1234.5],
])('%j is read as %d', (text, value) => {
  expect([typedNumber(text), faultInNumber(text)]).toEqual([value, null]);
});

test.each([
  ['1,000', 'Write 1000 or 1.'],
  ['12,345', 'Write 12345 or 12.345.'],
  ['2,6,1', 'Give a number, such as 0.5.'],
  ['5 ms', 'Give a number, such as 0.5.'],
  ['0x10', 'Give a number, such as 0.5.'],
  ['1e999', 'Give a number, such as 0.5.'],
])('%j is not read, and the field says: %s', (text, fault) => {
  expect([typedNumber(text), faultInNumber(text)]).toEqual([undefined, fault]);
});
