import { quote } from '../../../base/wording';
import { asNumber } from '../../../numeric/as-number';
import { wordsOf } from './marks';

/** Why texts that look like numbers may be none, and what they are more likely to be. */
export interface SpellingDoubt {
  readonly likely: 'text' | 'number';
  /** A clause such as `"3.10" and "3.1" are the same number`. */
  readonly reason: string;
}

const NAMES_VERSIONS =
  /\b(?:versions?|ver|release|rev|revision|build|python|py|go|golang|php|ruby|rust|llvm|kubernetes|k8s|cuda|torch|pytorch|tensorflow|numpy|node|java|jdk|gcc|clang|firmware|driver|sdk|lot|part|sku|section)\b/;
/** A column with more values than this is more likely a quantity than a list of versions. */
const MOST_VERSIONS = 12;

/** Leading zeros and the digits of a long id would be lost in a number. */
export function isIdentifier(text: string): boolean {
  return /^0\d+$/.test(text) || (/^-?\d+$/.test(text) && !Number.isSafeInteger(Number(text)));
}

/** A spreadsheet with decimal commas turns the version 3.10 into 3,10. With three digits, a comma may group thousands. */
export function withPoint(text: string): string {
  return text.replace(/^(\d+),(\d\d?)$/, '$1.$2');
}

/** Looks at all the values of one parameter together. Null if reading them as numbers loses nothing. */
export function spellingDoubt(all: readonly string[], name = ''): SpellingDoubt | null {
  const texts = [...new Set(all.map(withPoint))];
  const changed = (text: string): SpellingDoubt => ({
    likely: 'text',
    reason: `${quote(text)} would become ${Number(text)} as a number`,
  });
  const identifier = texts.find(isIdentifier);
  if (identifier !== undefined) return changed(identifier);

  // Version 3.10 follows 3.9, whereas whoever writes the quantity 3.10 also writes 3.90.
  const isNamed = NAMES_VERSIONS.test(wordsOf(name));
  const version = texts.find((text) => {
    const major = /^([1-9]\d*)\.10$/.exec(text)?.[1];
    if (isNamed) return /^\d+\.\d*0$/.test(text);
    return major !== undefined && texts.length <= MOST_VERSIONS && texts.includes(`${major}.9`);
  });
  const spellings = new Map<number, string>();
  const pairs = texts.flatMap((text) => {
    const number = asNumber(text);
    if (number === undefined) return [];
    const earlier = spellings.get(number);
    spellings.set(number, text);
    return earlier === undefined ? [] : [[earlier, text] as const];
  });
  const versions = pairs.find((pair) => pair.every((text) => /^[1-9]\d*\.[1-9]\d*$/.test(text)));
  const pair = versions ?? pairs[0];
  if (!pair) return version === undefined ? null : changed(version);
  const isText = version !== undefined || (versions !== undefined && texts.length <= MOST_VERSIONS);
  return {
    likely: isText ? 'text' : 'number',
    reason: `${pair.map(quote).join(' and ')} are the same number`,
  };
}
