import type { StructuredPatchHunk } from 'diff';

/** A line of a diff, with its number in each text that has it. */
export interface Line {
  readonly kind: 'same' | 'removed' | 'added';
  readonly text: string;
  readonly before: number;
  readonly after: number;
  /** The characters that differ from the line that this one replaces, or that replaces it. */
  readonly changed?: readonly [from: number, to: number];
}

export type Row = Line | { readonly kind: 'gap'; readonly lines: number };

/** The rows of a diff. `length` is the number of lines in the new text. */
export function rowsOf(hunks: readonly StructuredPatchHunk[], length: number): Row[] {
  const rows: Row[][] = [];
  let after = 1;
  const skipTo = (line: number): void => {
    if (line > after) rows.push([{ kind: 'gap', lines: line - after }]);
    after = line;
  };
  for (const hunk of hunks) {
    skipTo(hunk.newStart);
    let before = hunk.oldStart;
    const lines = hunk.lines
      .filter((line) => !line.startsWith('\\'))
      .map((line): Line => {
        const kind = line.startsWith('+') ? 'added' : line.startsWith('-') ? 'removed' : 'same';
        return {
          kind,
          text: line.slice(1).replace(/\r$/, ''),
          before: kind === 'added' ? before : before++,
          after: kind === 'removed' ? after : after++,
        };
      });
    rows.push(withChanges(lines));
  }
  skipTo(length + 1);
  return rows.flat();
}

/** Where some lines give way to as many others, each is compared with the one in its place. */
function withChanges(lines: readonly Line[]): Line[] {
  const result = [...lines];
  const signs = lines.map(({ kind }) => kind.charAt(0)).join('');
  for (const { 1: removed = '', 2: added = '', index: start } of signs.matchAll(/(r+)(a*)/g)) {
    if (removed.length !== added.length) continue;
    for (let at = start; at < start + removed.length; at++) {
      const [old, next] = [lines[at], lines[at + removed.length]];
      if (!old || !next) continue;
      const head = sharedStart(wordsOf(old.text), wordsOf(next.text));
      const tail = sharedStart(
        wordsOf(old.text.slice(head)).reverse(),
        wordsOf(next.text.slice(head)).reverse(),
      );
      // Lines that share little are told apart well enough by their colour.
      if (head + tail < old.text.search(/\S/) + 4) continue;
      result[at] = { ...old, changed: [head, old.text.length - tail] };
      result[at + removed.length] = { ...next, changed: [head, next.text.length - tail] };
    }
  }
  return result;
}

function wordsOf(text: string): string[] {
  return text.match(/\w+|\W/gu) ?? [];
}

/** The number of characters in the words with which both lists begin. */
function sharedStart(one: readonly string[], other: readonly string[]): number {
  const differing = one.findIndex((word, index) => word !== other[index]);
  return (differing < 0 ? one : one.slice(0, differing)).join('').length;
}
