export type LogEncoding = 'utf-8' | 'utf-16le' | 'utf-16be';

export interface Line {
  /** From 1, counting blank lines, as an editor does. */
  readonly number: number;
  /** Null if its bytes are not text. */
  readonly text: string | null;
  /** The offset after its line break. */
  readonly end: number;
  readonly terminated: boolean;
}

const LINE_FEED = 0x0a;

export function encodingOf([first, second]: Uint8Array): LogEncoding {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) return 'utf-16be';
  return 'utf-8';
}

/** The lines that are not blank. Each is decoded alone, since a large log would not fit in one string. */
export function* linesOf(bytes: Uint8Array): Generator<Line, undefined> {
  const encoding = encodingOf(bytes);
  const decoder = new TextDecoder(encoding, { fatal: true });
  for (let start = 0, number = 1; start < bytes.length; number += 1) {
    const next = afterBreak(bytes, start, encoding);
    const end = next ?? bytes.length;
    let text: string | null;
    try {
      text = decoder.decode(bytes.subarray(start, end)).trim();
    } catch {
      text = null;
    }
    if (text !== '') yield { number, text, end, terminated: next !== null };
    start = end;
  }
}

function afterBreak(bytes: Uint8Array, start: number, encoding: LogEncoding): number | null {
  for (let at = bytes.indexOf(LINE_FEED, start); at >= 0; at = bytes.indexOf(LINE_FEED, at + 1)) {
    if (encoding === 'utf-8') return at + 1;
    // In UTF-16 the same byte is also half of other characters.
    if (encoding === 'utf-16le' && at % 2 === 0 && bytes[at + 1] === 0) return at + 2;
    if (encoding === 'utf-16be' && at % 2 === 1 && bytes[at - 1] === 0) return at + 1;
  }
  return null;
}
