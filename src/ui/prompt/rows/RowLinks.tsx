import type { ReactNode } from 'react';
import { shorten } from '../../../base/wording';
import { ShowMore } from '../../controls/ShowMore';
import { openRow } from './RowDialog';

interface Props {
  readonly rows: readonly string[];
  /** The candidates whose results a click shows. */
  readonly candidates: readonly number[];
  readonly tone?: string;
}

export function RowLinks({ rows, candidates, tone = '' }: Props): ReactNode {
  if (rows.length === 0) return null;
  return (
    <span className="candidate-links row-links figures">
      <ShowMore items={rows} first={10} label={(hidden) => `${hidden} more`}>
        {(row) => (
          <button
            key={row}
            className={`badge ${tone}`}
            aria-label={`Row ${row}`}
            onClick={() => openRow(row, ...candidates)}
          >
            {shorten(row, 20)}
          </button>
        )}
      </ShowMore>
    </span>
  );
}
