import { expect, test, vi } from 'vitest';
import { memoise } from './memoise';

test('a result is computed once for each subject, also when it is undefined', () => {
  const compute = vi.fn((list) => list[0]);
  const first = memoise(compute);
  const [empty, full] = [[], [7]];
  expect([first(empty), first(full), first(empty), first(full)]).toEqual([undefined, 7, undefined, 7]);
  expect(compute).toHaveBeenCalledTimes(2);
});

test('a change in any further argument computes the result again', () => {
  const compute = vi.fn((list, at = 0) => list[at]);
  const item = memoise(compute);
  const list = ['a', 'b'];
  expect([item(list), item(list, 1), item(list, 1), item(list, 0)]).toEqual(['a', 'b', 'b', 'a']);
  expect(compute).toHaveBeenCalledTimes(3);
});
