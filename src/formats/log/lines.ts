import { encodingOf, type UnicodeEncoding } from '../../base/encoding';
import { ignoringErrors } from '../../base/errors';

export interface Line {
  /** The line's number from 1. Blank lines count, as they do in an editor. */
  readonly number: number;
  /** Null if the line's bytes are not text. */
  readonly text: string | null;
  /** The offset of the first byte after the line break. */
  readonly end: number;
  readonly terminated: boolean;
}

const LINE_FEED = 0x0a;

/** The lines that are not blank. Each is decoded alone, since a large log would not fit in one string. */
export function* linesOf(bytes: Uint8Array): Generator<Line, undefined> {
  const encoding = encodingOf(bytes);
  const decoder = new TextDecoder(encoding, { fatal: true });
  for (let start = 0, number = 1; start < bytes.length; number += 1) {
    const next = afterBreak(bytes, start, encoding);
    const end = next ?? bytes.length;
    const text = ignoringErrors(() => decoder.decode(bytes.subarray(start, end)).trim()) ?? null;
    if (text !== '') yield { number, text, end, terminated: next !== null };
    start = end;
  }
}

function afterBreak(bytes: Uint8Array, start: number, encoding: UnicodeEncoding): number | null {
  for (let at = bytes.indexOf(LINE_FEED, start); at >= 0; at = bytes.indexOf(LINE_FEED, at + 1)) {
    if (encoding === 'utf-8') return at + 1;
    // In UTF-16 the same byte is also half of other characters.
    if (encoding === 'utf-16le' && at % 2 === 0 && bytes[at + 1] === 0) return at + 2;
    if (encoding === 'utf-16be' && at % 2 === 1 && bytes[at - 1] === 0) return at + 1;
  }
  return null;
}
