import { useState, type ReactNode } from 'react';
import { shorten } from '../../../base/wording';
import { openRow } from './RowDialog';

const FIRST_SHOWN = 10;

export function RowLinks({
  rows,
  candidates,
  tone = '',
}: {
  rows: readonly string[];
  candidates: readonly number[];
  tone?: string;
}): ReactNode {
  const [shown, setShown] = useState(FIRST_SHOWN);
  return (
    <span className="candidate-links row-links figures">
      {rows.slice(0, shown).map((row) => (
        <button
          key={row}
          className={`badge ${tone}`}
          aria-label={`Row ${row}`}
          onClick={() => openRow(row, ...candidates)}
        >
          {shorten(row, 20)}
        </button>
      ))}
      {rows.length > shown && (
        <button className="link" onClick={() => setShown(shown * 5)}>
          {rows.length - shown} more
        </button>
      )}
    </span>
  );
}
