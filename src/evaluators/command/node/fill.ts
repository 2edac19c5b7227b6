import { asText, own } from '../../../base/json';
import type { Config, Parameters } from '../../../problem/schema';
import { fillTemplate } from '../../../problem/template';

export interface Filler {
  readonly text: (template: string) => string;
  readonly words: (templates: readonly string[]) => string[];
}

/** An inactive parameter is an empty text. An option such as `--level={{level}}` is then left out as a whole. */
export function fillerFor(parameters: Parameters, config: Config): Filler {
  const isInactive = (name: string): boolean =>
    Object.hasOwn(parameters, name) && !Object.hasOwn(config, name);
  const text = (template: string): string =>
    fillTemplate(template, (name) => {
      const value = own(config, name);
      if (value !== undefined) return asText(value);
      if (isInactive(name)) return '';
      return name === 'config' ? JSON.stringify(config) : undefined;
    });
  const isWanted = (word: string): boolean =>
    !word.startsWith('-') ||
    fillTemplate(word, (name) => (isInactive(name) ? '' : undefined)) === fillTemplate(word, () => undefined);
  return { text, words: (templates) => templates.filter(isWanted).map(text) };
}
