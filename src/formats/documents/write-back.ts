import { parse } from 'yaml';
import { asText, isJsonList, type Json } from '../../base/json';
import { listOf } from '../../base/wording';
import type { Config } from '../../problem/schema';
import { readConfigFile, type ConfigFile } from './config-file';
import { listPlacesIn, type ListPlace } from './list-places';

/** The user's own file with a config's values in it. Everything else stays as it is. Throws if none has a place. */
export function writtenBack(original: string, config: Config): { text: string; notes: string[] } {
  const file = readConfigFile(original);
  const { text, format } = file;
  const entries = [...file.entries, ...listPlacesIn(file)];
  const plain = (name: string): string => name.toLowerCase().replace(/[^\p{L}\d]/gu, '');
  const entryFor = (name: string): ListPlace | undefined => {
    const [only, other] = entries.filter((entry) => plain(entry.name) === plain(name));
    return entries.find((entry) => entry.name === name) ?? (other ? undefined : only);
  };
  const places = Object.entries(config).flatMap(([name, value]) => {
    const entry = entryFor(name);
    return entry ? { ...entry, value } : [];
  });
  const names = listOf(entries.map(({ name }) => name));
  if (places.length === 0) throw new Error(`The file has none of the parameters. Its settings are ${names}.`);

  // The last value is replaced first, so that the offsets of the others stay right.
  let changed = text;
  for (const { start, end, value } of places.sort((a, b) => b.start - a.start)) {
    const quote = /["']/.test(text.charAt(end)) && text[start - 1] === text[end] ? text.charAt(end) : '';
    const [before, after] = [changed.slice(0, start - quote.length), changed.slice(end + quote.length)];
    const old = text.slice(start, end);
    const isBlockList = format === 'yaml' && !quote && /^-\s/.test(old);
    changed =
      before + (isBlockList ? inBlock(value, before) : written(likeOld(value, old), format, quote)) + after;
  }
  const mark = original.startsWith('\uFEFF') ? '\uFEFF' : '';
  const missing = Object.keys(config).filter((name) => !entryFor(name));
  return {
    text: mark + (original.includes('\r\n') ? changed.replaceAll('\n', '\r\n') : changed),
    notes: missing.length > 0 ? [`The file has no place for ${listOf(missing)}.`] : [],
  };
}

/** A value in the place of a YAML list that has a line for each item. */
function inBlock(value: Json, before: string): string {
  // Only a list's dashes may stand as far left as their key.
  if (!isJsonList(value) || value.length === 0) return `  ${JSON.stringify(value)}`;
  const indent = before.slice(before.lastIndexOf('\n') + 1);
  return value.map((item) => `- ${written(item, 'yaml', '')}`).join(`\n${indent}`);
}

/** A list takes the form `a,b,c` where the file has that. */
function likeOld(value: Json, old: string): Json {
  const separator = /^[^[{,]+(, ?)/.exec(old)?.[1];
  return separator && isJsonList(value) ? value.map(asText).join(separator) : value;
}

/** A value keeps the quotes that the old one had, and gets some where it would otherwise be misread. */
function written(value: Json, format: ConfigFile['format'], quote: string): string {
  const text = asText(value);
  const word = /^[\w.+/:@,-]+$/.test(text);
  if (format === 'flags') return word ? quote + text + quote : `'${text.replaceAll("'", "'\\''")}'`;
  if (quote === "'" && !/['\n]/.test(text)) return `'${text}'`;
  if (!quote && typeof value !== 'string') return text;
  const bare = !quote && word && format !== 'json' && (format === 'ini' || readsAsText(text));
  return bare ? text : JSON.stringify(text);
}

function readsAsText(word: string): boolean {
  return /^\w/.test(word) && !word.includes(',') && parse(word, { logLevel: 'silent' }) === word;
}
