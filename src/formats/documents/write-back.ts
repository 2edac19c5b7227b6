import { bisect } from '../../base/bisect';
import { asText, isJsonList, isJsonObject, own, type Json } from '../../base/json';
import { listOf, messageOf, quote } from '../../base/wording';
import type { Place } from '../../config-files/kind';
import type { KindName } from '../../config-files/names';
import { numeralIn } from '../../config-files/numbers';
import { CONFIG_KINDS } from '../../config-files/table';
import { writtenValue } from '../../config-files/write-value';
import { withoutCode } from '../../problem/code/files';
import type { Config, Parameters } from '../../problem/schema';
import { isUnit, splitUnit } from '../table/notation/units';
import { pathKey, readConfigFile, type ConfigFile, type KindHints } from './config-file';

export interface WrittenBack {
  readonly text: string;
  readonly kind: KindName;
  /** What the user should check, such as a parameter that has no place in the file. */
  readonly notes: string[];
}

interface Change extends Place {
  readonly text: string;
}

const COMMENTED_OUT = /^\s*(?:[#;]|\/\/)\s*([\w.-]+)(?:\s*[=:]|\s+\S+\s*$)/;

/** The user's own file with a config's values in it. Everything else stays as it is. Throws if none has a place. */
export function writtenBack(
  original: string,
  config: Config,
  { parameters = {}, ...hints }: KindHints & { readonly parameters?: Parameters } = {},
): WrittenBack {
  const file = readConfigFile(original, hints);
  const changes: Change[] = [];
  const notes: string[] = [];
  const missing: string[] = [];
  const placesFor = placeFinder(file);
  for (const [name, value] of Object.entries(withoutCode(parameters, config))) {
    const named = bracketedUnit(name);
    const exact = placesFor(name);
    const places = exact.length === 0 && named ? placesFor(named.stem) : exact;
    const place = places.at(-1);
    const paths = [...new Set(places.map(({ path }) => path.join('.')))];
    const line = place ? undefined : lineOfComment(file, named?.stem ?? name);
    if (line !== undefined) {
      notes.push(
        `${quote(name)} is commented out on line ${line}, so ${asText(value)} was not written. To have it written, remove the comment's mark.`,
      );
    } else if (!place || changes.some(({ start, end }) => start <= place.end && place.start <= end)) {
      missing.push(name);
    } else if (paths.length > 1) {
      notes.push(
        `${quote(name)} was not written, since it could be any of ${listOf(paths)}. Name it as one of them.`,
      );
    } else {
      const unit = own(parameters, name)?.unit ?? named?.unit;
      changes.push(...changesAt(file, place, value, { name, unit }));
      if (places.length > 1)
        notes.push(`The file sets ${quote(name)} ${places.length} times. The last was changed.`);
      const filesUnit = unitAt(file, place);
      if (typeof value === 'number' && filesUnit && unit === undefined)
        notes.push(
          `${quote(name)} declares no unit, so ${value} is taken to be in the file's, ${filesUnit}.`,
        );
    }
  }
  if (changes.length === 0) {
    const names = listOf([...new Set(file.entries.map(({ name }) => name))]);
    throw new Error(notes[0] ?? `The file has none of the parameters. Its settings are ${names}.`);
  }
  if (missing.length > 0) notes.unshift(`The file has no place for ${listOf(missing)}.`);
  return { text: withChanges(original, changes), kind: file.kind, notes };
}

function plain(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\d]/gu, '');
}

/** The line, from 1, on which a setting is commented out, as most are in the file that a server comes with. */
function lineOfComment({ text }: ConfigFile, name: string): number | undefined {
  const keyOn = (line: string): string => COMMENTED_OUT.exec(line)?.[1] ?? '';
  const index = text.split('\n').findIndex((line) => keyOn(line) && plain(keyOn(line)) === plain(name));
  return index < 0 ? undefined : index + 1;
}

/** Gives the places that a parameter's name may mean. The name may be a key, or the end of a path of keys. */
function placeFinder({ entries, places }: ConfigFile): (name: string) => Place[] {
  const endings = places.map(({ path }) => {
    const keys = path.join('.').split('.');
    return keys.map((_, from) => plain(keys.slice(from).join('')));
  });
  return (name) => {
    const named = entries.find((entry) => entry.name === name);
    if (named) return places.filter((place) => pathKey(place) === pathKey(named));
    const wanted = plain(name);
    const whole = places.filter((_, index) => endings[index]?.[0] === wanted);
    return whole.length > 0 ? whole : places.filter((_, index) => endings[index]?.includes(wanted));
  };
}

/** A parameter that was imported from a table keeps its column's name, such as `shared_buffers (MB)`. */
function bracketedUnit(name: string): { stem: string; unit: string } | undefined {
  const { stem, unit = '' } = splitUnit(name);
  return /[)\]]$/.test(name) && isUnit(unit) ? { stem, unit } : undefined;
}

function unitAt({ entries }: ConfigFile, { start }: Place): string | undefined {
  return numeralIn(entries.find((entry) => entry.start === start)?.text ?? '')?.unit;
}

/** A list or a mapping with the old one's shape is written item by item, which keeps its layout and comments. */
function changesAt(
  file: ConfigFile,
  place: Place,
  value: Json,
  parameter: { name: string; unit?: string },
): Change[] {
  const items = isJsonList(value) ? [...value.entries()] : isJsonObject(value) ? Object.entries(value) : [];
  const isChild = ({ path, start, end }: Place): boolean =>
    path.length === place.path.length + 1 && place.start <= start && end <= place.end;
  const children = new Map(
    (items.length > 0 ? file.places : []).filter(isChild).map((child) => [child.path.at(-1), child]),
  );
  if (items.length > 0 && items.length === children.size && items.every(([key]) => children.has(key)))
    return items.flatMap(([key, item]) => changesAt(file, children.get(key) ?? place, item, parameter));

  const old = file.text.slice(place.start, place.end);
  const indent = ' '.repeat(place.start - file.text.lastIndexOf('\n', place.start - 1) - 1);
  try {
    const text = writtenValue(value, { kind: CONFIG_KINDS[file.kind], old, indent, ...parameter });
    const gap = old !== '' && text.startsWith(old.slice(0, 2)) ? '' : (place.gap ?? '');
    return [{ ...place, text: gap + text }];
  } catch (error) {
    throw new Error(`${quote(parameter.name)} can't be written: ${messageOf(error)}.`, { cause: error });
  }
}

/** The changes have their places in the text with plain lines. The original keeps its mark and each line's own end. */
function withChanges(original: string, changes: readonly Change[]): string {
  const dropped = Array.from(
    original.matchAll(/^\uFEFF|(?<=\r)\n/g),
    ({ index }, earlier) => index - earlier,
  );
  const inOriginal = (offset: number): number => offset + bisect(dropped, (at) => at <= offset);
  const lineEnd = /\r\n?|\n/.exec(original)?.[0] ?? '\n';
  let changed = '';
  let copied = 0;
  for (const { start, end, text } of changes.toSorted((a, b) => a.start - b.start)) {
    // To a reader that keeps them, as a shell does, another line end inside quotes would be another value.
    const lines = /^["']/.test(text) ? text : text.replaceAll('\n', lineEnd);
    changed += original.slice(copied, inOriginal(start)) + lines;
    copied = inOriginal(end);
  }
  return changed + original.slice(copied);
}
