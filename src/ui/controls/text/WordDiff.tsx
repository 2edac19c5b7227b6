import { diffLines, diffWordsWithSpace } from 'diff';
import { useMemo, type ReactNode } from 'react';

/** Past this many edits the texts have little in common, and the search for the rest would hold up the page. */
const MOST_EDITS = 1500;

/** `byLine` suits lists, whose items are replaced more often than reworded. */
export function WordDiff({ from, to, byLine }: { from: string; to: string; byLine?: boolean }): ReactNode {
  const parts = useMemo(() => runsOf(from, to, byLine), [from, to, byLine]);
  return (
    <pre className={byLine ? 'block passage by-line' : 'block passage'} tabIndex={0}>
      {parts.map(({ same, removed, added }, index) => (
        <span key={index}>
          {same}
          {removed && <del>{removed}</del>}
          {added && <ins>{added}</ins>}
        </span>
      ))}
    </pre>
  );
}

interface Run {
  same: string;
  removed: string;
  added: string;
}

/** Changes with only a space between them are one, since words that alternate old and new can't be read. */
function runsOf(from: string, to: string, byLine = false): Run[] {
  const options = { maxEditLength: MOST_EDITS };
  const changes = byLine
    ? diffLines(from && `${from.trim()}\n`, to && `${to.trim()}\n`, options)
    : diffWordsWithSpace(from, to, options);
  if (!changes) return [{ same: '', removed: from, added: to }];
  const runs: Run[] = [];
  for (const [index, { value, added, removed }] of changes.entries()) {
    const last = runs.at(-1);
    const joins =
      !added &&
      !removed &&
      value === ' ' &&
      index < changes.length - 1 &&
      last &&
      last.added + last.removed !== '';
    const run =
      last && (added || removed || joins)
        ? last
        : { same: added || removed ? '' : value, removed: '', added: '' };
    if (run !== last) runs.push(run);
    if (removed || joins) run.removed += value;
    if (added || joins) run.added += value;
  }
  return runs;
}
