import { expect, test } from 'vitest';
import { lineFinder } from './text';

test('a line break belongs to the line that it ends', () => {
  expect([0, 1, 2, 3, 9].map(lineFinder('a\n\nb'))).toEqual([1, 1, 2, 3, 3]);
});
