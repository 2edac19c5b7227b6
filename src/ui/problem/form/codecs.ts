import { isScalar, isSeq, parseDocument, stringify, visit } from 'yaml';
import { ignoringErrors } from '../../../base/errors';
import { isList } from '../../../base/json';
import { keepAsText, spellingsOf } from '../../../formats/documents/spelled-choices';
import { isIdentifier, spellingDoubt } from '../../../formats/table/notation/spelling';
import { joinWords, splitWords } from '../../../formats/words';
import { typedNumber } from '../../controls/text/typed-number';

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

/** Nobody types the quantity 3.1 as 3.10, or 7 as 007. */
const isSpelled = (text: string): boolean => isIdentifier(text) || /^[1-9]\d*\.10$/.test(text);

/** Reads YAML, or gives undefined. Versions and codes stay texts, and so do the numbers in a list with them. */
function parsed(text: string): unknown {
  return ignoringErrors((): unknown => {
    const document = parseDocument(text, { logLevel: 'silent' });
    visit(document, (_, node) => {
      const items = isSeq(node) ? node.items : isScalar(node) ? [node] : [];
      const spellings = spellingsOf(items);
      if (spellings.some(isSpelled) || spellingDoubt(spellings)?.likely === 'text') items.forEach(keepAsText);
    });
    return document.errors.length > 0 ? undefined : document.toJS();
  });
}

function readValue(text: string): unknown {
  const value = parsed(text);
  return value === undefined ? text : value;
}

function inBrackets(open: string, close: string): Codec {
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
  number: { show: plain, read: (text) => typedNumber(text) ?? text },
  /** `8`, `true`, `fast` or `[a, b]` */
  value: { show: inOneLine, read: readValue },
  /** `a, 2, true` */
  list: inBrackets('[', ']'),
  /** `a: 1, b: x` */
  mapping: inBrackets('{', '}'),
  words: { show: (value) => (isList(value) ? joinWords(value.map(plain)) : plain(value)), read: splitWords },
} satisfies Record<string, Codec>;
