import { z } from 'zod';
import { isList, type Json } from '../../base/json';
import { memoise } from '../../base/memoise';
import { quote } from '../../base/wording';
import { sample } from '../../numeric/random';
import { choiceDomain } from './choices';
import { commonKeys, type Encoding, type Item, type ItemList, type ParameterType } from './contract';
import { checkItems, elementsOf, itemsDomain, itemsSchema } from './items';

const schema = z.object({
  type: z.literal('subset'),
  items: itemsSchema,
  min: z.int().nonnegative().optional(),
  max: z.int().positive().optional(),
  ...commonKeys,
});

export const subset: ParameterType<typeof schema> = {
  schema,
  *check(declaration) {
    yield* checkItems(declaration);
    const { items, min, max } = declaration;
    if (typeof min !== 'number') return;
    if (typeof max === 'number' && min > max)
      yield { path: ['min'], message: `must not be above max (${max}), but is ${min}` };
    else if (isList(items) && min > items.length)
      yield {
        path: ['min'],
        message: `must not be above the number of items (${items.length}), but is ${min}`,
      };
  },
  domain({ items: listed, min = 0, max = Infinity }) {
    const items = { listed, ordered: false, min, max: Math.min(max, listed.length) };
    const indices = new Map(listed.map((item, index) => [item, index]));
    const tidy = (list: readonly Item[]): Item[] =>
      list.toSorted((a, b) => (indices.get(a) ?? 0) - (indices.get(b) ?? 0));
    return {
      ...itemsDomain(items, `a list of ${howMany(items)} of`, tidy),
      encoding: encodingOf(items, tidy),
    };
  },
};

function howMany({ listed, min, max }: ItemList): string {
  if (min === max) return `exactly ${min}`;
  if (max === listed.length) return min === 0 ? 'any' : `at least ${min}`;
  return min === 0 ? `at most ${max}` : `${min} to ${max}`;
}

const membersOf = memoise((list: readonly Json[]) => new Set(list));
const includes = (value: Json, item: Item): boolean => membersOf(elementsOf(value)).has(item);

/** A subset has one part for each item, which is whether that item is in it. */
function encodingOf({ listed, min, max }: ItemList, tidy: (list: readonly Item[]) => Item[]): Encoding {
  const isIn = choiceDomain([false, true]).encoding?.scales ?? [];
  const sizes = Array.from({ length: max - min + 1 }, (_, index) => min + index);
  return {
    count: sizes.reduce((sum, size) => sum + combinations(listed.length, size), 0),
    valueAtLevel(level) {
      let [rest, size] = [level, min];
      while (size < max && rest >= combinations(listed.length, size))
        rest -= combinations(listed.length, size++);
      return listed.filter((_, index) => {
        const withItem = size > 0 ? combinations(listed.length - index - 1, size - 1) : 0;
        const isTaken = rest < withItem;
        if (isTaken) size--;
        else rest -= withItem;
        return isTaken;
      });
    },
    scales: listed.flatMap(() => isIn),
    partOf: (value, index) => includes(value, listed[index] ?? NaN),
    join(parts) {
      const chosen = listed.filter((_, index) => parts[index] === true);
      const others = listed.filter((_, index) => parts[index] !== true);
      return tidy([...chosen.slice(0, max), ...others.slice(0, Math.max(0, min - chosen.length))]);
    },
    whole: {
      // Each size is equally likely. With a coin for each item, nearly all subsets would have half of them.
      draw: (random) => tidy(sample(listed, min + Math.floor(random() * sizes.length), random)),
      neighbour(value, random) {
        const inside = listed.filter((item) => includes(value, item));
        const outside = listed.filter((item) => !includes(value, item));
        const changes = [
          { added: 1, removed: 0, isPossible: inside.length < max },
          { added: 0, removed: 1, isPossible: inside.length > min },
          { added: 1, removed: 1, isPossible: inside.length > 0 && outside.length > 0 },
        ].filter(({ isPossible }) => isPossible);
        const { added = 0, removed = 0 } = changes[Math.floor(random() * changes.length)] ?? {};
        const [gone] = sample(inside, removed, random);
        return tidy([...inside.filter((item) => item !== gone), ...sample(outside, added, random)]);
      },
    },
    features: (name) => [
      ...listed.map((item) => ({
        label: `${name} includes ${quote(item)}`,
        opposite: `${name} leaves out ${quote(item)}`,
        subject: quote(item),
        of: (value: Json) => Number(includes(value, item)),
      })),
      { label: `the number of items in ${name}`, of: (value) => elementsOf(value).length },
    ],
  };
}

/** In how many ways `size` items can be taken from `count`. */
function combinations(count: number, size: number): number {
  let ways = size > count ? 0 : 1;
  for (let taken = 0; taken < Math.min(size, count - size); taken++)
    ways = Math.round((ways * (count - taken)) / (taken + 1));
  return ways;
}
