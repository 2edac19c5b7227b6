import { asText, isJsonList, own, type Json } from '../../../base/json';
import { readPlaceholder, type Placeholder } from '../../../problem/evaluators/placeholders';
import type { Config, Parameters } from '../../../problem/schema';
import { bracedIn, fillTemplate } from '../../../problem/template';

export interface Filler {
  readonly text: (template: string) => string;
  readonly words: (templates: readonly string[]) => string[];
}

/** An inactive parameter is an empty text. An option such as `--level={{level}}` is then left out as a whole. */
export function fillerFor(
  parameters: Parameters,
  config: Config,
  variables: Readonly<Record<string, string>> = {},
): Filler {
  const names = [...Object.keys(parameters), ...Object.keys(config), 'config'];
  const valueOf = (name: string): Json | undefined =>
    name === 'config' && !Object.hasOwn(parameters, name) ? config : own(config, name);
  const read = (text: string): Placeholder | undefined => {
    const placeholder = readPlaceholder(text, names);
    return names.includes(placeholder.name) && placeholder.form !== 'unknown' ? placeholder : undefined;
  };
  const placeholdersOf = (template: string): Placeholder[] =>
    bracedIn(template).flatMap((text) => read(text) ?? []);

  /** The filled template once, or once for each item of the lists that it repeats over. */
  const copiesOf = (template: string): string[] => {
    const counts = placeholdersOf(template).flatMap(({ name, form }) =>
      form === 'each' ? itemsOf(valueOf(name)).length : [],
    );
    return Array.from({ length: counts.length > 0 ? Math.min(...counts) : 1 }, (_, copy) =>
      fillTemplate(template, (text) => {
        const placeholder = read(text);
        return placeholder ? textFor(placeholder, valueOf(placeholder.name), copy) : own(variables, text);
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
    text: (template) => template.split('\n').flatMap(copiesOf).join('\n'),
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
