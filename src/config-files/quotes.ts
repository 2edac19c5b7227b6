import type { Unquoted } from './kind';

/** Characters that some readers forbid, and that others take for a line break. */
const UNPRINTABLE = /[\p{Cc}\u2028\u2029\ufeff\ufffe\uffff]/gu;

const LETTER_ESCAPES: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t', b: '\b', f: '\f' };

export function isPrintable(text: string): boolean {
  return text.search(UNPRINTABLE) < 0;
}

export function unicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** A text in double quotes that JSON, YAML, TOML and Python all read alike. */
export function doubleQuoted(text: string): string {
  return JSON.stringify(text).replace(UNPRINTABLE, unicodeEscape);
}

/** A text in quotes for a reader whose only escapes are a backslash before a mark, `\n`, `\r` and `\t`. */
export function backslashQuoted(text: string, quote: string): string {
  const escaped = text.replaceAll('\\', '\\\\').replaceAll(quote, `\\${quote}`);
  return quote + escaped.replace(/[\n\r\t]/g, (mark) => JSON.stringify(mark).slice(1, -1)) + quote;
}

export function withoutEscapes(text: string): string {
  return text.replace(/\\(u[\da-fA-F]{4}|x[\da-fA-F]{2}|[^])/g, (_, escape: string) =>
    escape.length > 1
      ? String.fromCharCode(parseInt(escape.slice(1), 16))
      : (LETTER_ESCAPES[escape] ?? escape),
  );
}

/** Takes the quotes off a value that has one pair around all of it. Escapes count in the quotes that `escaping` lists. */
export function withoutQuotes(written: string, escaping = `"'`): Unquoted {
  const quote = written.charAt(0);
  if (written.length < 2 || !`"'`.includes(quote) || !written.endsWith(quote))
    return { text: written, quote: '' };
  const text = written.slice(1, -1);
  if (!escaping.includes(quote)) return { text, quote };
  // In `"a" "b"`, the first and the last mark are no pair.
  if (text.replace(/\\[^]/g, '').includes(quote)) return { text: written, quote: '' };
  return { text: withoutEscapes(text), quote };
}
