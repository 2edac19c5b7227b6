import { parse } from 'yaml';
import { asText, type Json } from '../../base/json';
import { listOf } from '../../base/wording';
import type { Config } from '../../problem/schema';
import { readConfigFile, type ConfigFile, type ConfigEntry } from './config-file';

/** The user's own file with a config's values in it. Everything else stays as it is. Throws if none has a place. */
export function writtenBack(original: string, config: Config): { text: string; notes: string[] } {
  const { text, format, entries } = readConfigFile(original);
  const plain = (name: string): string => name.toLowerCase().replace(/[^\p{L}\d]/gu, '');
  const entryFor = (name: string): ConfigEntry | undefined => {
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
    changed = before + written(value, format, quote) + after;
  }
  const mark = original.startsWith('\uFEFF') ? '\uFEFF' : '';
  const missing = Object.keys(config).filter((name) => !entryFor(name));
  return {
    text: mark + (original.includes('\r\n') ? changed.replaceAll('\n', '\r\n') : changed),
    notes: missing.length > 0 ? [`The file has no place for ${listOf(missing)}.`] : [],
  };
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
