import { parse, stringify } from 'yaml';
import { ignoringErrors } from '../../../base/errors';
import { isList } from '../../../base/json';
import { joinWords, splitWords } from '../../../formats/words';
import { asNumber } from '../../../numeric/as-number';

/**
 * Converts between a value and a field's text. Unreadable text is stored as typed, and the problem's checks
 * report it.
 */
export interface Codec {
  readonly show: (value: unknown) => string;
  readonly read: (text: string) => unknown;
}

const inOneLine = (value: unknown): string =>
  stringify(value, {
    collectionStyle: 'flow',
    lineWidth: 0,
    blockQuote: false,
    doubleQuotedAsJSON: true,
  }).trim();

const plain = (value: unknown): string => (typeof value === 'string' ? value : inOneLine(value));

function readValue(text: string): unknown {
  try {
    return parse(text, { logLevel: 'error' }) as unknown;
  } catch {
    return text;
  }
}

function inBrackets(open: string, close: string): Codec {
  const parsed = (text: string): unknown => ignoringErrors((): unknown => parse(text, { logLevel: 'error' }));
  return {
    show(value) {
      if (typeof value === 'string') return value;
      const inner = inOneLine(value).replace(/^[[{] ?([^]*?) ?[\]}]$/, '$1');
      // A list that holds only one list keeps its brackets, or it would be read back as that inner list.
      return isList(value) && value.length === 1 && isList(value[0]) ? inOneLine(value) : inner;
    },
    // The text may have its own outer brackets. `[64], [64, 32]` starts with a bracket, but has none.
    read: (text) =>
      (text.trimStart().startsWith(open) ? parsed(text) : undefined) ?? parsed(open + text + close) ?? text,
  };
}

export const CODECS = {
  text: { show: plain, read: (text) => text },
  number: { show: plain, read: (text) => asNumber(text) ?? text },
  /** `8`, `true`, `fast` or `[a, b]` */
  value: { show: inOneLine, read: readValue },
  /** `a, 2, true` */
  list: inBrackets('[', ']'),
  /** `a: 1, b: x` */
  mapping: inBrackets('{', '}'),
  words: { show: (value) => (isList(value) ? joinWords(value.map(plain)) : plain(value)), read: splitWords },
} satisfies Record<string, Codec>;
