import { asText, isJsonList, own, type Json } from '../../../base/json';
import { messageOf, quote } from '../../../base/wording';
import { CONFIG_KINDS, kindNamed } from '../../../config-files/table';
import { spelledValue, writtenValue } from '../../../config-files/write-value';
import { readPlaceholder, type Placeholder } from '../../../problem/evaluators/placeholders';
import type { Config, Parameters } from '../../../problem/schema';
import { bracedIn, fillTemplate } from '../../../problem/template';

export interface Filler {
  /** Fills the template of the file at `path`. Throws UnwritableValue. */
  readonly text: (template: string, path?: string) => string;
  readonly words: (templates: readonly string[]) => string[];
}

/** A value that the kind of file can't hold, such as null in TOML. It fails the candidate. */
export class UnwritableValue extends Error {}

/** An inactive parameter is an empty text. An option such as `--level={{level}}` is then left out as a whole. */
export function fillerFor(
  parameters: Parameters,
  config: Config,
  variables: Readonly<Record<string, string>> = {},
): Filler {
  const names = [...Object.keys(parameters), ...Object.keys(config), ...Object.keys(variables), 'config'];
  const valueOf = (name: string): Json | undefined =>
    name === 'config' && !Object.hasOwn(parameters, name)
      ? config
      : Object.hasOwn(config, name)
        ? config[name]
        : own(variables, name);
  const read = (text: string): Placeholder | undefined => {
    const placeholder = readPlaceholder(text, names);
    return names.includes(placeholder.name) && placeholder.form !== 'unknown' ? placeholder : undefined;
  };
  const placeholdersOf = (template: string): Placeholder[] =>
    bracedIn(template).flatMap((text) => read(text) ?? []);

  /** `path` is that of the file which is filled, and undefined for an argument, which needs no quotes. */
  const filling = (placeholder: Placeholder, copy: number, path?: string): string => {
    const { name } = placeholder;
    const value = valueOf(name);
    if (placeholder.form === 'value' && typeof value === 'number' && path !== undefined) {
      const kind = kindNamed(path);
      return (kind && CONFIG_KINDS[kind].number?.(String(value))) ?? String(value);
    }
    if (placeholder.form !== 'config' || value === undefined) return textFor(placeholder, value, copy);
    const { kind, sample } = placeholder;
    const slot = { kind: CONFIG_KINDS[kind], old: sample, name, unit: own(parameters, name)?.unit };
    try {
      return (path === undefined ? spelledValue : writtenValue)(value, slot);
    } catch (error) {
      throw new UnwritableValue(`${quote(name)} can't be written: ${messageOf(error)}`, { cause: error });
    }
  };

  /** The filled template once, or once for each item of the lists that it repeats over. */
  const copiesOf = (template: string, path?: string): string[] => {
    const counts = placeholdersOf(template).flatMap(({ name, form }) =>
      form === 'each' ? itemsOf(valueOf(name)).length : [],
    );
    return Array.from({ length: counts.length > 0 ? Math.min(...counts) : 1 }, (_, copy) =>
      fillTemplate(template, (text) => {
        const placeholder = read(text);
        return placeholder && filling(placeholder, copy, path);
      }),
    );
  };
  const wordsFor = (template: string): string[] => {
    const placeholders = placeholdersOf(template);
    const lacksValue = placeholders.some(
      ({ name, form }) => form !== 'switch' && valueOf(name) === undefined,
    );
    if (lacksValue && template.startsWith('-')) return [];
    const isSwitch = placeholders.some(({ form }) => form === 'switch');
    return copiesOf(template).filter((word) => word !== '' || !isSwitch);
  };
  return {
    text: (template, path = '') =>
      template
        .split('\n')
        .flatMap((line) => copiesOf(line, path))
        .join('\n'),
    words: (templates) => templates.flatMap(wordsFor),
  };
}

function textFor(placeholder: Placeholder, value: Json | undefined, copy: number): string {
  switch (placeholder.form) {
    case 'switch':
      return value !== false && itemsOf(value).length > 0 ? placeholder.on : placeholder.off;
    case 'join':
      return itemsOf(value).join(placeholder.separator);
    case 'each':
      return itemsOf(value)[copy] ?? '';
    default:
      return value === undefined ? '' : asText(value);
  }
}

/** A single value counts as a list of one, and null or an inactive parameter as an empty list. */
function itemsOf(value: Json | undefined): string[] {
  if (value === undefined || value === null) return [];
  return (isJsonList(value) ? value : [value]).map(asText);
}
