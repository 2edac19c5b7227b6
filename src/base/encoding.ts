import { windows1252toString } from '@exodus/bytes/single-byte.js';

export type UnicodeEncoding = 'utf-8' | 'utf-16le' | 'utf-16be';

/**
 * Tells UTF-16 from UTF-8 by the byte-order mark, or by the zero byte in the first character. The detectors
 * chardet and jschardet are not used, because they misread short files in UTF-16 that have no such mark.
 */
export function encodingOf([first, second]: Uint8Array): UnicodeEncoding {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) return 'utf-16be';
  return 'utf-8';
}

/** Reads a file as editors save it: in UTF-8, in UTF-16, or else in Windows-1252, which `onGuess` is told of. */
export function decodeText(bytes: Uint8Array, onGuess?: () => void): string {
  const encoding = encodingOf(bytes);
  try {
    return new TextDecoder(encoding, { fatal: encoding === 'utf-8' }).decode(bytes);
  } catch {
    onGuess?.();
    return windows1252toString(bytes);
  }
}

/** Reads a file in the encoding that the user named. Throws if the name is unknown or the bytes don't fit it. */
export function decodeAs(bytes: Uint8Array, encoding: string): string {
  const decoder = new TextDecoder(encoding, { fatal: true });
  // Node 20 decodes Windows-1252 as Latin-1, which loses the euro sign and curly quotes.
  return decoder.encoding === 'windows-1252' ? windows1252toString(bytes) : decoder.decode(bytes);
}
