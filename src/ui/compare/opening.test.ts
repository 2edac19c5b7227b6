import { expect, test } from 'vitest';
import { openingGeneration } from './opening';

test.each([
  { sizes: [0, 2, 3, 4], opens: 1 },
  { sizes: [0, 0, 0, 4], opens: 2 },
  { sizes: [4], opens: null },
])('with fronts of $sizes members, A opens on generation $opens and not on the last', ({ sizes, opens }) => {
  expect(openingGeneration(sizes.map((frontSize, generation) => ({ generation, frontSize })))).toBe(opens);
});
