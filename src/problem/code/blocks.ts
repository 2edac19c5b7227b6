import { quote } from '../../base/wording';

export const BLOCK_START = 'EVOLVE-BLOCK-START';
export const BLOCK_END = 'EVOLVE-BLOCK-END';

/** The lines that may change: from index `from` up to, and without, index `to`. */
export interface Block {
  readonly from: number;
  readonly to: number;
}

export function linesOf(text: string): string[] {
  return text.split(/\r?\n/);
}

export function isMarker(line: string): boolean {
  return line.includes(BLOCK_START) || line.includes(BLOCK_END);
}

/** The text with the line ends of the source, since a model or an editor may use the other kind. */
export function withLineEndsOf(source: string, text: string): string {
  if (!source.includes('\r\n')) return text.includes('\r\n') ? text.replace(/\r+\n/g, '\n') : text;
  return /(?<!\r)\n/.test(source) ? text : text.replace(/\r?\n/g, '\r\n');
}

/** The blocks between markers. A file without markers is one block. */
export function blocksIn(lines: readonly string[]): Block[] {
  const markers = lines.flatMap((line, index) => (isMarker(line) ? index : []));
  if (markers.length === 0) return [{ from: 0, to: lines.length }];
  return markers.flatMap((index, at) =>
    at % 2 === 0 ? { from: index + 1, to: markers[at + 1] ?? lines.length } : [],
  );
}

/** Why the markers do not come in pairs, as the words that follow the file's name. Null if they do. */
export function faultInMarkers(text: string): string | null {
  let open = 0;
  for (const [index, line] of linesOf(text).entries()) {
    if (!isMarker(line)) continue;
    const place = `in line ${index + 1}`;
    if (line.includes(BLOCK_START) && line.includes(BLOCK_END))
      return `has both markers ${place}. Give each a line of its own`;
    if (open && line.includes(BLOCK_START))
      return `has ${BLOCK_START} ${place}, inside the block that begins in line ${open}`;
    if (!open && line.includes(BLOCK_END))
      return `has ${BLOCK_END} ${place}, with no ${BLOCK_START} before it`;
    open = open ? 0 : index + 1;
  }
  return open ? `has ${BLOCK_START} in line ${open}, with no ${BLOCK_END} after it` : null;
}

/** The lines outside the blocks, the markers included, each with its number. */
function protectedLines(text: string): { line: string; number: number }[] {
  let isOpen = false;
  return linesOf(text).flatMap((line, index) => {
    if (isMarker(line)) isOpen = !isOpen;
    else if (isOpen) return [];
    return { line, number: index + 1 };
  });
}

/** Why a text is not the original with only its blocks changed, as the words that follow a subject. Null if it is. */
export function faultInVersion(original: string, text: string): string | null {
  if (!isMarker(original)) return isMarker(text) ? 'adds a marker to a file that has none' : null;
  const [before, after] = [protectedLines(original), protectedLines(text)];
  const changed = before.find(({ line }, index) => line !== after[index]?.line);
  const rule = `Only the lines between ${BLOCK_START} and ${BLOCK_END} may change`;
  if (changed) return `changes the protected line ${changed.number}, ${quote(changed.line.trim())}. ${rule}`;
  return after.length > before.length ? `adds lines after the last protected line. ${rule}` : null;
}
