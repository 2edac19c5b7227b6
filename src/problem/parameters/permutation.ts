import { z } from 'zod';
import type { Json } from '../../base/json';
import { memoise } from '../../base/memoise';
import { quote } from '../../base/wording';
import { sample, type Random } from '../../numeric/random';
import { commonKeys, type Encoding, type Item, type ParameterType, type ValueFeature } from './contract';
import { int } from './int';
import { checkItems, elementsOf, itemsDomain, itemsSchema } from './items';

const schema = z.object({ type: z.literal('permutation'), items: itemsSchema, ...commonKeys });

/** Past this many items there are too many pairs to say anything about each. */
const MOST_PAIRED_ITEMS = 30;

export const permutation: ParameterType<typeof schema> = {
  schema,
  check: checkItems,
  domain: ({ items }) => ({
    ...itemsDomain(
      { listed: items, ordered: true, min: items.length, max: items.length },
      'an order, as a list with one each of',
    ),
    encoding: encodingOf(items),
  }),
};

const placesIn = memoise((order: readonly Json[]) => new Map(order.map((item, place) => [item, place])));

/** An order has one part for each item, which is that item's place. */
function encodingOf(items: readonly Item[]): Encoding {
  const places = int.domain({ type: 'int', low: 0, high: items.length - 1 }).encoding?.scales ?? [];
  const placeOf = (value: Json, item: Item): number => placesIn(elementsOf(value)).get(item) ?? NaN;
  return {
    count: items.reduce<number>((product, _, index) => product * (index + 1), 1),
    valueAtLevel(level) {
      const left = [...items];
      let rest = level;
      return items.flatMap(() => {
        const index = rest % left.length;
        rest = Math.floor(rest / left.length);
        return left.splice(index, 1);
      });
    },
    scales: items.flatMap(() => places),
    partOf: (value, index) => placeOf(value, items[index] ?? NaN),
    join: (parts) =>
      items
        .map((item, index) => ({ item, place: Number(parts[index]) }))
        .sort((a, b) => a.place - b.place)
        .map(({ item }) => item),
    whole: { draw: (random) => sample(items, items.length, random), neighbour: reordered },
    features(name) {
      const placed = items.map((item): ValueFeature => ({
        label: `the place of ${quote(item)} in ${name}`,
        subject: quote(item),
        of: (value) => placeOf(value, item) + 1,
      }));
      if (items.length === 1 || items.length > MOST_PAIRED_ITEMS) return placed;
      return items.flatMap((first, index) =>
        items.slice(index + 1).map((second) => ({
          label: `${name} has ${quote(first)} before ${quote(second)}`,
          opposite: `${name} has ${quote(second)} before ${quote(first)}`,
          subject: `${quote(first)} and ${quote(second)}`,
          of: (value) => Math.max(0, Math.sign(placeOf(value, second) - placeOf(value, first))),
        })),
      );
    },
  };
}

/**
 * Makes one of the four usual changes to an order. Moving an item keeps the rest in sequence, a swap keeps the
 * rest in place, and moving or reversing a stretch keeps most items next to their neighbours.
 */
function reordered(value: Json, random: Random): Json {
  const order = [...elementsOf(value)];
  const below = (count: number): number => Math.floor(random() * count);
  const first = below(order.length);
  const second = (first + 1 + below(order.length - 1)) % order.length;
  const [start, end] = [Math.min(first, second), Math.max(first, second) + 1];
  const kind = random();
  if (kind < 0.4) order.splice(second, 0, ...order.splice(first, 1));
  else if (kind < 0.65) [order[first], order[second]] = [order[second] ?? null, order[first] ?? null];
  else if (kind < 0.85) order.splice(start, 0, ...order.splice(start, end - start).reverse());
  else {
    const moved = order.splice(start, 1 + below(end - start - 1));
    order.splice(end - moved.length, 0, ...moved);
  }
  return order;
}
