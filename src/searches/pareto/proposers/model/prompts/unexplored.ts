import { canonicalKey, own, type Json } from '../../../../../base/json';
import { listOf, shorten } from '../../../../../base/wording';
import { bullets, section } from '../../../../../models/text/layout';
import type { Encoding, Item, ItemList, NumberRange } from '../../../../../problem/parameters/contract';
import { elementsOf } from '../../../../../problem/parameters/items';
import { domainOf } from '../../../../../problem/parameters/table';
import { isValid, takesEvaluation } from '../../../../../run/candidate';
import type { RunState } from '../../../../../run/state/state';
import { spaceOf } from '../../../state/guidance';
import { showCell } from './results';

/** With fewer results than this nearly everything is unexplored, and the table says so more briefly. */
const FEWEST_RESULTS = 4;
/** A range with up to this many values is treated as a list of them. */
const FEW_VALUES = 10;
const VALUES_SHOWN = 12;
/** A stretch without results is named if it is this share of the parameter's scale. */
const WIDE_GAP = 0.25;
/** A value counts as held fixed if so many results in a row have it. */
const STREAK = 6;
const LONGEST_TEXT = 3000;

/** The values that no result has, and those that the latest results never vary. Both keep a model from circling one idea. */
export function unexploredSection(state: RunState): string {
  const configs = state.candidates
    .filter((one) => isValid(one) || takesEvaluation(one))
    .map(({ config }) => config);
  if (configs.length < FEWEST_RESULTS) return '';
  const lines: string[] = [];
  const fixed: string[] = [];
  for (const [name, parameter] of Object.entries(spaceOf(state))) {
    const { encoding, range, choices, items, fault } = domainOf(parameter);
    if (!encoding || encoding.count < 2) continue;
    const column = configs.map((config) => own(config, name));
    const tried = column.filter((value): value is Json => value !== undefined && fault(value) === null);
    const isList = choices !== undefined || encoding.count <= FEW_VALUES;
    const gaps = isList
      ? rareValues(encoding, tried)
      : range
        ? emptyStretches(range, encoding, tried)
        : items
          ? unmovedItems(items, tried)
          : '';
    if (gaps) lines.push(`${name}: ${gaps}`);
    const [latest, ...others] = new Set(column.slice(-STREAK).map(showCell));
    if (column.length >= STREAK && others.length === 0 && column.at(-1) !== undefined)
      fixed.push(`${name} = ${latest}`);
  }
  const streak = fixed.length > 0 && `The last ${STREAK} results all have ${fixed.join(', ')}.`;
  return section('What is unexplored', shorten(bullets([streak, ...lines]), LONGEST_TEXT));
}

function rareValues({ count, valueAtLevel }: Encoding, tried: readonly Json[]): string {
  const uses = new Map<string, number>();
  for (const key of tried.map(canonicalKey)) uses.set(key, (uses.get(key) ?? 0) + 1);
  const values = Array.from({ length: count }, (_, level) => valueAtLevel(level));
  const triedSoOften = (times: number, words: string): string[] => {
    const found = values.filter((value) => (uses.get(canonicalKey(value)) ?? 0) === times);
    const rest = found.length > VALUES_SHOWN ? ` and ${found.length - VALUES_SHOWN} more` : '';
    return found.length > 0
      ? [`${words} ${found.slice(0, VALUES_SHOWN).map(showCell).join(', ')}${rest}`]
      : [];
  };
  // One result can hide a good value behind a bad one of another parameter. That is news only once most have more.
  const once = tried.length >= 2 * count ? triedSoOften(1, 'only one result has') : [];
  return [...triedSoOften(0, 'no result has'), ...once].join('; ');
}

/** The items that no result has put first or last in an order, or has ever included in a subset or left out of it. */
function unmovedItems({ listed, ordered }: ItemList, tried: readonly Json[]): string {
  const lists = tried.map(elementsOf);
  const except = (found: readonly (Json | undefined)[]): Item[] => {
    const seen = new Set(found);
    return listed.filter((item) => !seen.has(item));
  };
  const sets = lists.map((list) => new Set(list));
  const gaps: Record<string, Item[]> = ordered
    ? {
        'starts with': except(lists.map((list) => list[0])),
        'ends with': except(lists.map((list) => list.at(-1))),
      }
    : {
        includes: except(lists.flat()),
        'leaves out': listed.filter((item) => sets.every((set) => set.has(item))),
      };
  return Object.entries(gaps)
    .flatMap(([words, items]) =>
      items.length > 0 ? `no result ${words} ${listOf(items, VALUES_SHOWN)}` : [],
    )
    .join('; ');
}

function emptyStretches(
  { low, high }: NumberRange,
  { scales: [scale] }: Encoding,
  tried: readonly Json[],
): string {
  if (!scale) return '';
  if (tried.length === 0) return 'no result has a value for it';
  const marks = [low, ...tried.map(Number).sort((a, b) => a - b), high];
  const stretches = marks.slice(1).flatMap((end, index) => {
    const start = marks[index] ?? low;
    if (scale.positionOf(end) - scale.positionOf(start) < WIDE_GAP) return [];
    if (index === 0) return `below ${showCell(end)}`;
    return index === tried.length
      ? `above ${showCell(start)}`
      : `between ${showCell(start)} and ${showCell(end)}`;
  });
  return stretches.length > 0 ? `no result ${stretches.join(', or ')}` : '';
}
