import { diffLines, diffWordsWithSpace } from 'diff';
import { useMemo, type ReactNode } from 'react';

/** Past this many edits the texts have little in common, and the search for the rest would hold up the page. */
const MOST_EDITS = 1500;

/** `byLine` suits lists, whose items are replaced more often than reworded. */
export function WordDiff({ from, to, byLine }: { from: string; to: string; byLine?: boolean }): ReactNode {
  const parts = useMemo(() => hunksOf(from, to, byLine), [from, to, byLine]);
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

/** Text that both versions have, followed by one change. */
interface Hunk {
  same: string;
  removed: string;
  added: string;
}

/** Changes with only a space between them become one, since words that alternate old and new are hard to read. */
function hunksOf(from: string, to: string, byLine = false): Hunk[] {
  const options = { maxEditLength: MOST_EDITS };
  const changes = byLine
    ? diffLines(from && `${from.trim()}\n`, to && `${to.trim()}\n`, options)
    : diffWordsWithSpace(from, to, options);
  if (!changes) return [{ same: '', removed: from, added: to }];
  let hunk: Hunk = { same: '', removed: '', added: '' };
  const hunks = [hunk];
  for (const [index, { value, added, removed }] of changes.entries()) {
    const betweenChanges = !added && !removed && value === ' ' && index > 0 && index < changes.length - 1;
    if (removed || betweenChanges) hunk.removed += value;
    if (added || betweenChanges) hunk.added += value;
    if (added || removed || betweenChanges) continue;
    hunk = { same: value, removed: '', added: '' };
    hunks.push(hunk);
  }
  return hunks;
}
