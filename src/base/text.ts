import { bisect } from './bisect';

/** Removes the Markdown fence around text copied from a chat. Blanks take its place, so that offsets hold. */
export function withoutFence(text: string): string {
  const opening = /^\s*```\w* *\n/.exec(text)?.[0] ?? '';
  const closing = text.trimEnd().length - 3;
  if (opening === '' || !text.startsWith('\n```', closing - 1)) return text;
  return opening.replace(/[^\n]/g, ' ') + text.slice(opening.length, closing);
}

/** Removes a byte-order mark, and ends every line with a line feed alone. */
export function withPlainLines(text: string): string {
  return text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
}

/** Returns a function that gives the line, from 1, of any offset in the text. */
export function lineFinder(text: string): (offset: number) => number {
  const breaks = Array.from(text.matchAll(/\n/g), ({ index }) => index);
  return (offset) => bisect(breaks, (index) => index < offset) + 1;
}
