import { parse } from 'yaml';
import { asText, type Json } from '../../base/json';
import { listOf } from '../../base/wording';
import type { Config } from '../../problem/schema';
import { readConfigFile, type ConfigFile, type ConfigEntry } from './config-file';

/** The user's own file with a config's values in it. Everything else stays as it is. Throws if none has a place. */
export function writtenBack(original: string, config: Config): { text: string; notes: string[] } {
  const { text, format, settings } = readConfigFile(original);
  const plain = (name: string): string => name.toLowerCase().replace(/[^\p{L}\d]/gu, '');
  const placeOf = (name: string): ConfigEntry | undefined => {
    const [only, other] = settings.filter((setting) => plain(setting.name) === plain(name));
    return settings.find((setting) => setting.name === name) ?? (other ? undefined : only);
  };
  const places = Object.entries(config).flatMap(([name, value]) =>
    [placeOf(name)].flatMap((setting) => (setting ? { setting, value } : [])),
  );
  const missing = Object.keys(config).filter((name) => !placeOf(name));
  if (places.length === 0)
    throw new Error(
      `The file has none of the parameters. Its settings are ${listOf(settings.map(({ name }) => name))}.`,
    );
  const changed = places
    .sort((a, b) => b.setting.start - a.setting.start)
    .reduce((result, { setting, value }) => {
      const quoted =
        /["']/.test(text.charAt(setting.start - 1)) && text[setting.start - 1] === text[setting.end];
      const margin = Number(quoted);
      return (
        result.slice(0, setting.start - margin) +
        written(value, format, quoted ? text.charAt(setting.end) : '') +
        result.slice(setting.end + margin)
      );
    }, text);
  return {
    text:
      (original.startsWith('\uFEFF') ? '\uFEFF' : '') +
      (original.includes('\r\n') ? changed.replaceAll('\n', '\r\n') : changed),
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
