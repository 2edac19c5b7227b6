import type { ReactNode } from 'react';
import { Notice } from '../Notice';

/** What a reader or a writer of a file has to say. Notes beyond `most` are only counted. */
export function Notes({ notes, most = Infinity }: { notes: readonly string[]; most?: number }): ReactNode {
  if (notes.length === 0) return null;
  return (
    <Notice>
      <ul className="notes">
        {notes.slice(0, most).map((note) => (
          <li key={note}>{note}</li>
        ))}
        {notes.length > most && <li>And {notes.length - most} more.</li>}
      </ul>
    </Notice>
  );
}
