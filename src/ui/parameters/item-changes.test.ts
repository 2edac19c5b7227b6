import { expect, test } from 'vitest';
import { itemChanges } from './item-changes';

test('an item that jumps is the only one that moved', () => {
  expect(itemChanges([...'abcde'], [...'bcdae'])).toEqual({
    cameIn: [],
    left: [],
    moved: [{ item: 'a', from: 1, to: 4 }],
  });
});

test('in a subset, items come in and leave without moving the others', () => {
  expect(itemChanges([...'acd'], [...'bde'])).toEqual({ cameIn: ['b', 'e'], left: ['a', 'c'], moved: [] });
});
