import { windows1252fromString } from '@exodus/bytes/single-byte.js';
import { utf16fromStringLoose } from '@exodus/bytes/utf16.js';
import { decodeText, encodingOf } from './encoding';

/** A text's bytes in the encoding of the file that it was read from, and with that file's byte-order mark. */
export function encodedLike(original: Uint8Array, text: string): Uint8Array<ArrayBuffer> {
  const encoding = encodingOf(original);
  const hasMark = new TextDecoder(encoding, { ignoreBOM: true })
    .decode(original.subarray(0, 4))
    .startsWith('\uFEFF');
  const marked = hasMark ? `\uFEFF${text}` : text;
  if (encoding === 'utf-16le') return utf16fromStringLoose(marked, 'uint8-le');
  if (encoding === 'utf-16be') return utf16fromStringLoose(marked, 'uint8-be');
  let isUnicode = true as boolean;
  decodeText(original, () => (isUnicode = false));
  if (isUnicode) return new TextEncoder().encode(marked);
  try {
    return windows1252fromString(text);
  } catch (error) {
    throw new Error('The file is in Windows-1252, which lacks a character of the values. Save it as UTF-8.', {
      cause: error,
    });
  }
}
