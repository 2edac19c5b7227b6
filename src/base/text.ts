/** The text of a file as editors save it: UTF-8 or UTF-16 with or without a byte-order mark, or Windows-1252. */
export function decodeText(bytes: Uint8Array, onGuess?: () => void): string {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return decode(bytes, 'utf-16le');
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) return decode(bytes, 'utf-16be');
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    onGuess?.();
    return decodeWindows1252(bytes);
  }
}

function decode(bytes: Uint8Array, encoding: string): string {
  return new TextDecoder(encoding).decode(bytes);
}

/** Some versions of Node decode Windows-1252 as Latin-1, which loses the euro sign and curly quotes. */
function decodeWindows1252(bytes: Uint8Array): string {
  const upper = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';
  return decode(bytes, 'latin1').replace(/[\x80-\x9f]/g, (control) =>
    upper.charAt(control.charCodeAt(0) - 0x80),
  );
}

/** Text that was copied from a chat keeps its Markdown fence. Blanks take its place, so that offsets hold. */
export function withoutFence(text: string): string {
  const opening = /^\s*```\w* *\n/.exec(text)?.[0] ?? '';
  const closing = text.trimEnd().length - 3;
  if (opening === '' || !text.startsWith('\n```', closing - 1)) return text;
  return opening.replace(/[^\n]/g, ' ') + text.slice(opening.length, closing);
}

/** Without a byte-order mark, and with one kind of line end. */
export function withPlainLines(text: string): string {
  return text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
}

/** Finds the line, from 1, of any offset in the text. */
export function lineFinder(text: string): (offset: number) => number {
  const breaks = Array.from(text.matchAll(/\n/g), ({ index }) => index);
  return (offset) => {
    let low = 0;
    let high = breaks.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((breaks[middle] ?? Infinity) < offset) low = middle + 1;
      else high = middle;
    }
    return low + 1;
  };
}
