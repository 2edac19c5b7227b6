import { z } from 'zod';
import { canonicalKey, isJsonList, type Json } from '../../base/json';
import { quote } from '../../base/wording';
import { faultIn, normaliseConfig } from '../../problem/config';
import { choiceSchema, type Choice, type Item } from '../../problem/parameters/contract';
import { itemsSchema } from '../../problem/parameters/items';
import type { Parameter } from '../../problem/parameters/table';
import type { Outcome } from '../../run/candidate';

/** A parameter's value in each row, and null where it has none. */
export type ValuesByName = ReadonlyMap<string, readonly (Json | null)[]>;

export const FEW_LEVELS = 12;
const LOG_RATIO = 100;

/** The narrowest parameter that holds all the values, unless the source's own definition does. */
export function inferParameter(values: readonly (Json | null)[], declared?: Parameter): Parameter {
  const present = values.filter((value) => value !== null);
  const distinct = [...new Map(present.map((value) => [canonicalKey(value), value])).values()];
  const fits = (parameter: Parameter, value: Json): boolean =>
    faultIn('x', parameter, normaliseConfig({ x: parameter }, { x: value }).x ?? null) === null;
  if (declared && distinct.every((value) => fits(declared, value))) return declared;
  const choices = distinct.filter((value) => typeof value !== 'object');
  if (choices.length < distinct.length) return inferStructure(distinct, present.length);
  if (choices.length === 2 && choices.every((choice) => typeof choice === 'boolean')) return { type: 'bool' };
  const numbers = choices.filter((choice) => typeof choice === 'number').sort((a, b) => a - b);
  // Our exports write the choice null as this word.
  if (numbers.length < choices.length)
    return { type: 'categorical', choices: choices.map((choice) => (choice === 'null' ? null : choice)) };

  const [low = 0, high = 0] = [numbers[0], numbers.at(-1)];
  const whole = numbers.every(Number.isSafeInteger);
  const gapless = whole && high - low === numbers.length - 1;
  // A few values that each come up again and again are a grid, and those between them may not exist.
  if (!gapless && numbers.length <= FEW_LEVELS && present.length >= 4 * numbers.length)
    return { type: 'categorical', choices: numbers };
  const log = low > 0 && high / low >= LOG_RATIO;
  return { type: whole ? 'int' : 'float', low, high, ...(log && { log }) };
}

/** Lists are orders of the same items, a few choices that come up again and again, or subsets. The rest is JSON. */
function inferStructure(distinct: readonly Json[], rows: number): Parameter {
  const lists = distinct.filter(isJsonList);
  const items = itemsSchema.safeParse([...new Set(lists.flat())]).data;
  const holdsItems =
    items && lists.length === distinct.length && lists.every((list) => new Set(list).size === list.length);
  if (holdsItems && lists.length > 1 && lists.every((list) => list.length === items.length))
    return { type: 'permutation', items };
  const ordered = holdsItems && commonOrder(items, lists);
  // Lists of numbers are more often sizes, as of a network's layers, than sets.
  if (ordered && ordered.some((item) => typeof item === 'string')) return { type: 'subset', items: ordered };
  const choices = z.array(choiceSchema).max(FEW_LEVELS).safeParse(distinct).data;
  if (choices && rows >= 2 * choices.length) return { type: 'categorical', choices };
  return ordered ? { type: 'subset', items: ordered } : { type: 'json' };
}

/** An order of the items that every list keeps. There is none if the lists disagree, and their order may matter. */
function commonOrder(items: readonly Item[], lists: readonly (readonly Json[])[]): Item[] | undefined {
  const before = new Map<Json, Set<Json>>(items.map((item) => [item, new Set()]));
  for (const list of lists)
    list.slice(1).forEach((item, index) => before.get(item)?.add(list[index] ?? null));
  const order: Item[] = [];
  while (order.length < items.length) {
    const next = items.find((item) => before.get(item)?.size === 0);
    if (next === undefined) return undefined;
    order.push(next);
    before.delete(next);
    for (const earlier of before.values()) earlier.delete(next);
  }
  return order;
}

export interface Conditions {
  readonly when: ReadonlyMap<string, Record<string, Choice[]>>;
  /** Parameters that were added to say whether another is present. */
  readonly switches: ValuesByName;
  readonly notes: readonly string[];
}

/**
 * Finds the condition under which each parameter with empty cells is active. Only valid trials are looked at,
 * since one that failed may have stopped before it drew all of its parameters.
 */
export function inferConditions(columns: ValuesByName, outcomes: readonly Outcome[]): Conditions {
  const when = new Map<string, Record<string, Choice[]>>();
  const switches = new Map<string, boolean[]>();
  const notes: string[] = [];
  const rows = [...outcomes.keys()].filter((row) => outcomes[row]?.status === 'valid');
  const presence = new Map(
    [...columns].map(([name, values]) => [name, rows.filter((row) => values[row] !== null).length]),
  );
  const byPresence = [...columns].sort(([a], [b]) => (presence.get(b) ?? 0) - (presence.get(a) ?? 0));
  for (const [index, [name, values]] of byPresence.entries()) {
    if (presence.get(name) === rows.length) continue;
    const [found] = byPresence
      .slice(0, index)
      .flatMap(([parent, parentValues]) => {
        const split = splitBy(parentValues, values, rows);
        return split ? [{ parent, ...split }] : [];
      })
      .sort((a, b) => a.levels - b.levels);
    if (found) {
      when.set(name, { [found.parent]: found.active });
      continue;
    }
    let added = `has_${name}`;
    while (columns.has(added) || switches.has(added)) added += '_';
    const present = values.map((value) => value !== null);
    switches.set(added, present);
    when.set(name, { [added]: [true] });
    notes.push(
      `${quote(name)} is empty in some rows, and no other parameter says when. The parameter ${quote(added)} is added for that.`,
    );
  }
  return { when, switches, notes };
}

/** The parent's values under which the child is present, if they decide that in every row. */
function splitBy(
  parent: readonly (Json | null)[],
  child: readonly (Json | null)[],
  rows: readonly number[],
): { active: Choice[]; levels: number } | null {
  const seen = new Map<string, { value: Json; present: boolean }>();
  for (const row of rows) {
    const [value = null, present] = [parent[row], child[row] !== null];
    const key = canonicalKey(value);
    if ((seen.get(key)?.present ?? present) !== present || (typeof value === 'object' && present))
      return null;
    // With many values, each seen once or so, any column would seem to be a condition.
    if (seen.set(key, { value, present }).size > Math.min(50, Math.max(2, rows.length / 2))) return null;
  }
  const active = [...seen.values()].flatMap(({ value, present }) =>
    present && typeof value !== 'object' ? value : [],
  );
  return active.length > 0 ? { active, levels: seen.size } : null;
}
