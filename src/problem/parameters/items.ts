import { z } from 'zod';
import { asText, isJsonList, isList, type Json, type Raw } from '../../base/json';
import { LIMITS } from '../../base/limits';
import { parseJson } from '../../base/parse-json';
import { listOf, quote } from '../../base/wording';
import { asNumber } from '../../numeric/as-number';
import type { Fault } from '../checking/faults';
import { onlyMatch } from './choices';
import type { Domain, Item, ItemList } from './contract';

/** Providers limit the values in all the enums of a schema, so a longer list is given in the prompt alone. */
const MOST_ENUMERATED = 200;

export const itemsSchema = z
  .array(z.union([z.string(), z.number()], 'must be a text or a number'))
  .min(1)
  .max(LIMITS.items, `has more than the limit of ${LIMITS.items.toLocaleString('en-US')} items`);

export function* checkItems({ items }: Raw): Iterable<Fault> {
  // The number 1 and the text "1" could not be told apart in a command or a table.
  const seen = new Set<string>();
  for (const [index, item] of (isList(items) ? items : []).entries()) {
    if (typeof item !== 'string' && typeof item !== 'number') continue;
    if (seen.has(String(item))) yield { path: ['items', index], message: `repeats the item ${quote(item)}` };
    seen.add(String(item));
  }
}

/** The elements of a value that should be a list. Any other value has none. */
export function elementsOf(value: Json): readonly Json[] {
  return isList(value) ? value : [];
}

/**
 * What permutations and subsets share: a value is a list of items, each at most once. `wanted` names such a list
 * in words, and `tidy` puts one whose items are all known into its one spelling.
 */
export function itemsDomain(
  items: ItemList,
  wanted: string,
  tidy: (list: readonly Item[]) => readonly Item[] = (list) => list,
): Domain {
  const { listed, min, max } = items;
  const known = new Set<Json>(listed);
  const isItem = (value: Json): value is Item => known.has(value);
  const describe = (shown?: number): string => `${wanted} ${listOf(listed, shown)}`;
  const readItem = (value: Json): Json => {
    if (typeof value === 'object' || isItem(value)) return value;
    const number = asNumber(value);
    return number !== undefined && isItem(number) ? number : (onlyMatch(listed, String(value)) ?? value);
  };
  const read = (value: Json): Json => {
    const readings = isList(value) ? [value] : typeof value === 'object' ? [] : listsIn(String(value));
    const lists = readings.map((list) => list.map(readItem));
    const list = lists.find((each) => each.every(isItem));
    if (list) return tidy(list);
    // A list with an unknown item is still a list, so that a past trial with it is excluded and has not failed.
    const isPlainlyList = isList(value) || (typeof value === 'string' && isJsonList(parseJson(value)));
    return (isPlainlyList ? lists[0] : lists.find((each) => each.some(isItem))) ?? value;
  };
  return {
    items,
    describe,
    read,
    show(value) {
      if (!isList(value) || !value.every(isItem)) return asText(value);
      return value.length === 0 ? 'none' : value.join(items.ordered ? ' → ' : ', ');
    },
    ...(min === 0 && { blank: [] }),
    fault(value) {
      if (!isList(value)) return ` must be ${describe()}, not ${quote(value)}`;
      const unknown = value.find((item) => !isItem(item));
      if (unknown !== undefined) return ` holds ${quote(unknown)}, which is not one of ${listOf(listed)}`;
      const present = new Set<Json>();
      const repeated = value.find((item) => present.size === present.add(item).size);
      if (repeated !== undefined) return ` holds ${quote(repeated)} twice`;
      if (value.length > max) return ` may hold at most ${max} of its items, not ${value.length}`;
      if (value.length >= min) return null;
      return min === listed.length
        ? ` lacks ${listOf(listed.filter((item) => !present.has(item)))}`
        : ` must hold at least ${min} of its items, not ${value.length}`;
    },
    forModel() {
      const [type, ...others] = new Set(listed.map((item) => typeof item));
      const item = {
        ...(type && others.length === 0 ? { type } : {}),
        ...(listed.length <= MOST_ENUMERATED && { enum: listed }),
      };
      return {
        schema: { type: 'array', items: item, minItems: min, maxItems: max },
        tokens: listed.reduce<number>((sum, each) => sum + 2 + Math.ceil(String(each).length / 2), 2),
      };
    },
  };
}

/** The lists that a text may stand for, the most literal first. */
function listsIn(text: string): (readonly Json[])[] {
  const json = parseJson(text);
  return [
    ...(isJsonList(json) ? [json] : []),
    split(text),
    [text],
    /^\s*none\s*$/i.test(text) ? [] : text.trim().split(/\s+/),
  ];
}

/** The items of a list as people and other programs write it: `a, b`, `a > b`, `["a", "b"]` or `('a', 'b')`. */
function split(text: string): Json[] {
  const inner = text.trim().replace(/^[[({](.*)[\])}]$/su, '$1');
  const pieces = inner.match(/\s*"[^"]*"|\s*'[^']*'|(?:(?!->)[^,;|>→])+/gu) ?? [];
  return pieces
    .map((piece) => piece.trim().replace(/^(["'])(.*)\1$/su, '$2'))
    .filter((piece) => piece !== '');
}
