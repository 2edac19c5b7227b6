import { expect, test } from 'vitest';
import { evenDigits } from './digits';

test.each([
  { values: [266, 570.52, 1086.94], texts: ['266.0', '570.5', '1,086.9'] },
  { values: [0.42961, 0.77312, 1.05, 0], texts: ['0.4296', '0.7731', '1.0500', '0.0000'] },
  { values: [25, 40.5, -3], texts: ['25.0', '40.5', '-3.0'] },
  { values: [8, 12000], texts: ['8', '12,000'] },
  { values: [0.00031234, 20.123, 30.456, 2e12], texts: ['0.0003123', '20.12', '30.46', '2.000e12'] },
  { values: [1.5e-9, 2.5e-9], texts: ['1.500e-9', '2.500e-9'] },
])('a column of $values has even decimals, unless they would blur a value', ({ values, texts }) => {
  expect(values.map(evenDigits(values))).toEqual(texts);
});

test('a fraction that comes after a sample of whole numbers is not rounded to one', () => {
  expect(evenDigits([20, 30])(25.5)).toBe('25.50');
});
