import fc from 'fast-check';
import { expect, test } from 'vitest';
import { leadersAmong } from './leaders';

const entrants = (table) =>
  table.map((merits, index) => ({ id: index + 1, merits, mean: merits.reduce((a, b) => a + b) }));

test('a leader whose rows all have another is dropped, from the lowest mean up', () => {
  expect(
    leadersAmong(
      entrants([
        [1, 0, 0, 0],
        [1, 1, 0, 0],
        [0, 1, 1, 0],
        [1, 1, 1, 0],
        [0, 0, 0, 1],
      ]),
    ),
  ).toEqual([
    { id: 4, leads: 3 },
    { id: 5, leads: 1 },
  ]);
});

test('every row keeps a leader, and each leader has a row of its own', () => {
  fc.assert(
    fc.property(fc.array(fc.array(fc.nat(2), { minLength: 6, maxLength: 6 }), { minLength: 1 }), (table) => {
      const ids = leadersAmong(entrants(table)).map(({ id }) => id);
      const holders = table[0].map((_, row) =>
        ids.filter((id) => table[id - 1][row] === Math.max(...table.map((merits) => merits[row]))),
      );
      expect(holders.filter(({ length }) => length === 0)).toEqual([]);
      expect(new Set(holders.filter(({ length }) => length === 1).flat())).toEqual(new Set(ids));
    }),
    { seed: 1 },
  );
});
