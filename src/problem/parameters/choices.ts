import { asText, canonicalKey, hasValue, indexOfValue, isList, type Json } from '../../base/json';
import { parseJson } from '../../base/parse-json';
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
  const valueAtLevel = (level: number): Json => (sorted[level] === undefined ? NaN : sorted[level]);
  const scale: ValueScale = {
    ordered: numeric,
    count,
    valueAtLevel,
    valueAt: (position) => valueAtLevel(Math.min(count - 1, Math.max(0, Math.floor(position * count)))),
    positionOf: (value) => (indexOfValue(sorted, value) + 0.5) / count,
  };
  const describe = (shown?: number): string => own.words ?? `one of ${listOf(listed, shown)}`;
  return {
    choices: { listed, sorted, numeric },
    encoding: onOneScale(scale, numeric ? undefined : (name, tried) => flagsFor(listed, name, tried)),
    describe,
    read(value) {
      if (typeof value === 'object' || hasValue(listed, value)) return value;
      const text = String(value).trim();
      const readings = [asNumber(value), onlyMatch(listed, text), /^none$/i.test(text) ? null : listIn(text)];
      const match = readings.find((reading) => hasValue(listed, reading));
      return match === undefined ? value : match;
    },
    ...(listed.includes(null) && { blank: null }),
    fault: (value) => (hasValue(listed, value) ? null : ` must be ${describe()}, not ${quote(value)}`),
    forModel() {
      // Providers take no lists in an `enum`, so a list is offered as its text, which `read` turns back.
      const offered = listed.map((choice) => (isList(choice) ? asText(choice) : choice));
      const [type, ...others] = new Set(offered.map((choice) => typeof choice));
      const tokens = listed.reduce<number>((most, choice) => Math.max(most, asText(choice).length), 0);
      return {
        schema: { ...(type && type !== 'object' && others.length === 0 ? { type } : {}), enum: offered },
        tokens,
      };
    },
  };
}

/** The list that a text spells in JSON, or as Python prints a list or a tuple. */
function listIn(text: string): Json | undefined {
  if (!/^[[(]/.test(text)) return undefined;
  const bracketed = text.replace(/^\((.*?),?\)$/su, '[$1]');
  return parseJson(bracketed) ?? parseJson(bracketed.replaceAll("'", '"'));
}

/** The one option that the text spells, whatever its letter case or Unicode form. Undefined if none or several do. */
export function onlyMatch<Option extends Choice>(
  options: readonly Option[],
  text: string,
): Option | undefined {
  const wanted = text.trim().normalize().toLowerCase();
  const matches = options.filter((option) => asText(option).normalize().toLowerCase() === wanted);
  return matches.length === 1 ? matches[0] : undefined;
}

/** Of two choices only the first gets a flag, since the other is its opposite. */
function flagsFor(choices: readonly Choice[], name: string, tried: readonly Json[]): ValueFeature[] {
  const uses = new Map<string, number>();
  for (const key of tried.map(canonicalKey)) uses.set(key, (uses.get(key) ?? 0) + 1);
  return (choices.length === 2 ? choices.slice(0, 1) : choices)
    .filter((choice) => (uses.get(canonicalKey(choice)) ?? 0) >= FEWEST_USES)
    .map((choice) => ({
      label: `${name} is ${quote(choice)}`,
      opposite: `${name} is ${choices.length === 2 ? quote(choices[1]) : `not ${quote(choice)}`}`,
      of: (value) => Number(hasValue([choice], value)),
    }));
}
