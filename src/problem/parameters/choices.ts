import type { Json } from '../../base/json';
import { listOf, quote } from '../../base/wording';
import { asNumber } from '../../numeric/as-number';
import { onOneScale, type Choice, type Domain, type ValueFeature, type ValueScale } from './contract';

/** A choice must have been tried this often to show anything. */
const FEWEST_USES = 2;

/** The domain of a list of choices. If all are numbers, they are searched as an ordered scale. */
export function choiceDomain(
  listed: readonly Choice[],
  own: { sorted?: Choice[]; words?: string } = {},
): Domain {
  const numeric = listed.every((choice) => typeof choice === 'number');
  const sorted = own.sorted ?? (numeric ? listed.toSorted((a, b) => a - b) : listed);
  const count = sorted.length;
  const scale: ValueScale = {
    ordered: numeric,
    count,
    valueAtLevel: (level) => sorted[level] ?? NaN,
    valueAt: (position) => sorted[Math.min(count - 1, Math.max(0, Math.floor(position * count)))] ?? NaN,
    positionOf: (value) => (sorted.findIndex((choice) => choice === value) + 0.5) / count,
  };
  const describe = (shown?: number): string => own.words ?? `one of ${listOf(listed, shown)}`;
  const has = (value: Json): boolean => listed.some((choice) => choice === value);
  return {
    choices: { listed, sorted, numeric },
    encoding: onOneScale(scale, numeric ? undefined : (name, tried) => flagsFor(listed, name, tried)),
    describe,
    read(value) {
      if (typeof value === 'object' || has(value)) return value;
      const number = asNumber(value);
      return listed.find((choice) => choice === number) ?? onlyMatch(listed, String(value)) ?? value;
    },
    fault: (value) => (has(value) ? null : ` must be ${describe()}, not ${quote(value)}`),
    forModel() {
      const [type, ...others] = new Set(listed.map((choice) => typeof choice));
      const tokens = listed.reduce<number>((most, choice) => Math.max(most, String(choice).length), 0);
      return { schema: { ...(type && others.length === 0 ? { type } : {}), enum: listed }, tokens };
    },
  };
}

/** The one option that the text spells, whatever its letter case. Undefined if none or several do. */
export function onlyMatch<Option extends Choice>(
  options: readonly Option[],
  text: string,
): Option | undefined {
  const wanted = text.trim().toLowerCase();
  const matches = options.filter((option) => String(option).toLowerCase() === wanted);
  return matches.length === 1 ? matches[0] : undefined;
}

/** Of two choices only the first gets a flag, since the other is its opposite. */
function flagsFor(choices: readonly Choice[], name: string, tried: readonly Json[]): ValueFeature[] {
  const uses = new Map<Json, number>();
  for (const value of tried) uses.set(value, (uses.get(value) ?? 0) + 1);
  return (choices.length === 2 ? choices.slice(0, 1) : choices)
    .filter((choice) => (uses.get(choice) ?? 0) >= FEWEST_USES)
    .map((choice) => ({
      label: `${name} is ${quote(choice)}`,
      opposite: `${name} is ${choices.length === 2 ? quote(choices[1]) : `not ${quote(choice)}`}`,
      of: (value) => Number(value === choice),
    }));
}
