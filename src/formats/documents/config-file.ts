import { LIMITS } from '../../base/limits';
import { withoutFence, withPlainLines } from '../../base/text';
import type { ConfigKind, Place, Unquoted } from '../../config-files/kind';
import type { KindName } from '../../config-files/names';
import { isWhole, numeralIn } from '../../config-files/numbers';
import { switchWordsLike } from '../../config-files/switches';
import { CONFIG_KINDS, kindNamed, kindOfText } from '../../config-files/table';
import { isUnit } from '../../config-files/units';
import type { Parameter } from '../../problem/parameters/table';

/** A single value of the user's config. */
export interface ConfigEntry extends Place, Unquoted {
  /** A name for it as a parameter. */
  readonly name: string;
  readonly value: string | number | boolean;
  readonly unit?: string;
  /** The file sets it again further down, and that is the value which counts. */
  readonly isOverridden: boolean;
}

export interface ConfigFile {
  /** Its lines end with a line feed alone. */
  readonly text: string;
  readonly kind: KindName;
  readonly entries: readonly ConfigEntry[];
  /** The places of the entries, and those of lists, mappings and nulls. */
  readonly places: readonly Place[];
}

/** What is known of a file besides its text. Its kind is told by `kind`, or else by `name`, or else by the text. */
export interface KindHints {
  readonly kind?: KindName;
  readonly name?: string;
}

/** The kinds of file that can be read, as a part of a sentence. */
export const READABLE_KINDS =
  "YAML, JSON, TOML, Python, INI, .env, properties, a server's .conf, a script or a command line";

export function kindOf(text: string, { kind, name = '' }: KindHints = {}): KindName | undefined {
  return kind ?? kindNamed(name) ?? kindOfText(withoutFence(withPlainLines(text)));
}

/** Throws an error that says why the text can't be read. */
export function readConfigFile(given: string, hints?: KindHints): ConfigFile {
  const text = withoutFence(withPlainLines(given));
  const kind = kindOf(text, hints);
  if (!kind) throw new Error(`No setting was found. A config may be ${READABLE_KINDS}.`);
  const places = placesIn(text, CONFIG_KINDS[kind]);
  if (places.length === 0)
    throw new Error(`No setting was found. It was read as: ${CONFIG_KINDS[kind].label}.`);
  return { text, kind, places, entries: entriesAt(places, text, CONFIG_KINDS[kind]) };
}

function placesIn(text: string, kind: ConfigKind): Place[] {
  try {
    return kind.places(text);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new Error(`It is nested deeper than the limit of ${LIMITS.nesting}.`, { cause: error });
  }
}

export function pathKey({ path }: Pick<Place, 'path'>): string {
  return JSON.stringify(path);
}

function entriesAt(places: readonly Place[], text: string, kind: ConfigKind): ConfigEntry[] {
  const latest = new Map(places.map((place) => [pathKey(place), place]));
  const singles = places.flatMap((place) => {
    const unquoted = kind.unquote(text.slice(place.start, place.end));
    return unquoted ? { ...place, ...unquoted, isOverridden: latest.get(pathKey(place)) !== place } : [];
  });
  const leaves = new Map<unknown, number>();
  for (const { path, isOverridden } of singles)
    if (!isOverridden) leaves.set(path.at(-1), (leaves.get(path.at(-1)) ?? 0) + 1);
  const taken = new Set<string>();
  return singles.map((single) => {
    const leaf = single.path.at(-1);
    const words = typeof leaf === 'string' && leaves.get(leaf) === 1 ? leaf : single.path.join('_');
    let name = words.replace(/[^\p{L}\d_]+/gu, '_').replace(/^(?=\d|$)/, '_');
    if (!single.isOverridden) {
      while (taken.has(name)) name += '_';
      taken.add(name);
    }
    return { ...single, name, ...valueOf(single) };
  });
}

function valueOf({ text, quote }: Unquoted): Pick<ConfigEntry, 'value' | 'unit'> {
  const words = switchWordsLike(text);
  if (words) return { value: text === words[0] };
  const numeral = numeralIn(text);
  if (!numeral || /^0\d/.test(text) || Math.abs(numeral.amount) > Number.MAX_SAFE_INTEGER)
    return { value: text };
  const { amount, digits, unit } = numeral;
  if (unit !== '') return isUnit(unit) ? { value: amount, unit } : { value: text };
  // In quotes, "3.10" is more likely a version than a number.
  return { value: quote !== '' && String(amount) !== digits ? text : amount };
}

/** Whether an entry looks like something to tune, and not like an address or a path. */
export function looksTunable({ name, value }: ConfigEntry): boolean {
  return typeof value !== 'string' && !/(?:^|_)(?:port|listen|version|seed|id|debug|verbose)$/i.test(name);
}

/** A first range around the value, for the user to correct. */
export function parameterAround({ value, text, unit }: ConfigEntry): Parameter {
  if (typeof value === 'boolean') return { type: 'bool' };
  if (typeof value === 'string') return { type: 'categorical', choices: [value] };
  const numeral = numeralIn(text);
  const whole = Number.isSafeInteger(value * 4) && numeral !== undefined && isWhole(numeral);
  const range = rangeAround(value, whole);
  const isShare = unit === '%' && value <= 100;
  return { ...range, ...(isShare && { high: Math.min(range.high, 100) }), ...(unit && { unit }) };
}

function rangeAround(value: number, whole: boolean): Extract<Parameter, { type: 'int' | 'float' }> {
  if (value === 0 && whole) return { type: 'int', low: 0, high: 8 };
  if (value <= 0) return { type: whole ? 'int' : 'float', low: 2 * value + 0, high: Math.max(1, -value) };
  if (whole)
    return { type: 'int', low: Math.ceil(value / 4), high: value * 4, ...(value >= 8 && { log: true }) };
  if (value >= 0.05 && value <= 1) return { type: 'float', low: 0, high: 1 };
  const times = (factor: number): number => Number((value * factor).toPrecision(6));
  return { type: 'float', low: times(value < 1 ? 0.1 : 0.25), high: times(value < 1 ? 10 : 4), log: true };
}
