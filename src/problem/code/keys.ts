import { asText, canonicalKey } from '../../base/json';
import { memoise } from '../../base/memoise';
import type { Config, Parameters } from '../schema';
import { codeParameters, hasCode, versionsIn, withoutCode } from './files';
import { withoutLayout } from './layout';

/** A hash of 64 bits. It is taken of every version each time that a log is read, so it must be quick. */
function hashOf(text: string): string {
  let [low, high] = [1, 2];
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index);
    low = Math.imul(low ^ unit, 0x9e3779b1);
    low ^= low >>> 15;
    high = Math.imul(high + unit, 0x85ebca6b);
    high ^= high >>> 13;
  }
  return [low, high, text.length].map((part) => (part >>> 0).toString(36)).join('.');
}

/** A short text that is the same for all configs with the very same code. */
export const programKey = memoise((config: Config, parameters: Parameters): string =>
  codeParameters(parameters)
    .map(({ name }) => hashOf(asText(config[name] ?? null)))
    .join(),
);

/** A text that is the same for equal configs, and that does not grow with their code. */
export function configKey(parameters: Parameters, config: Config): string {
  return hasCode(parameters)
    ? programKey(config, parameters) + canonicalKey(withoutCode(parameters, config))
    : canonicalKey(config);
}

/** A text that is the same for configs that differ only in the comments and the layout of their code. */
export function substanceKey(parameters: Parameters, config: Config): string {
  const hashes = versionsIn(parameters, config).map(({ file, text }) => hashOf(withoutLayout(file, text)));
  return `code ${hashes.join()} ${canonicalKey(withoutCode(parameters, config))}`;
}
