import type { KindName } from '../../config-files/names';
import { CONFIG_KINDS } from '../../config-files/table';
import type { ConfigEntry, ConfigFile } from './config-file';
import { entriesWithoutSecrets, secretsIn, type Secret } from './config-secrets';

/** The text with a placeholder for each chosen entry, and one for the environment variable of each secret. */
export function templateOf(file: ConfigFile, chosen: ReadonlySet<string>): string {
  const plain = (part: string): string => part.replaceAll('{{', '{{"{{"}}');
  const places = [
    ...entriesWithoutSecrets(file).flatMap((entry) =>
      chosen.has(entry.name) ? { ...entry, placeholder: settingsPlaceholder(entry, file) } : [],
    ),
    ...secretsIn(file).map((secret) => ({ ...secret, placeholder: secretsPlaceholder(secret, file.kind) })),
  ];
  let template = '';
  let copied = 0;
  for (const { start, end, placeholder } of places.sort((a, b) => a.start - b.start)) {
    template += plain(file.text.slice(copied, start)) + placeholder;
    copied = end;
  }
  return template + plain(file.text.slice(copied));
}

function filtered(name: string, kind: KindName, sample: string): string {
  return `{{${name} | ${kind}${sample === '' ? '' : `(${sample})`}}}`;
}

/** The placeholder names the old value only where a new one takes its spelling from it. */
function settingsPlaceholder(
  { name, value, text, quote, start, end }: ConfigEntry,
  file: ConfigFile,
): string {
  const { isCommand, switches } = CONFIG_KINDS[file.kind];
  const old = isCommand ? text : file.text.slice(start, end);
  const isUsual = typeof value === 'string' ? /^[\w./:-]*$/.test(old) : switches.includes(old);
  if (/^-?\d+$/.test(old) || (isCommand && (isUsual || old === String(value)))) return `{{${name}}}`;
  return filtered(name, file.kind, isUsual ? '' : /^[^{}\n]{1,60}$/.test(old) ? old : quote + quote);
}

/** A secret that is a part of a longer value, or a number, is written as it is. */
function secretsPlaceholder({ variable, entry }: Secret, kind: KindName): string {
  if (variable === null) return '';
  if (!entry || CONFIG_KINDS[kind].isCommand || (entry.quote === '' && typeof entry.value !== 'string'))
    return `{{env.${variable}}}`;
  return filtered(`env.${variable}`, kind, entry.quote + entry.quote);
}
