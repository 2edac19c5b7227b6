import { useState, type ReactNode } from 'react';
import { FiguresTable } from './FiguresTable';

interface Props {
  readonly label: string;
  readonly header: readonly string[];
  /** Asked for only once it is opened. */
  readonly rows: () => readonly (readonly ReactNode[])[];
}

export const MOST_ROWS = 300;

/** A chart's numbers, for whoever can't see it or wants them exactly. */
export function AsTable({ label, header, rows }: Props): ReactNode {
  const [open, setOpen] = useState(false);
  const all = open ? rows() : [];
  return (
    <details className="as-table" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary aria-label={`${label} as a table`}>As a table</summary>
      {open && (
        <FiguresTable label={label} header={header}>
          {all.slice(0, MOST_ROWS).map((cells, row) => (
            <tr key={row}>
              {cells.map((cell, index) => (
                <td key={index}>{cell}</td>
              ))}
            </tr>
          ))}
        </FiguresTable>
      )}
      {all.length > MOST_ROWS && (
        <p className="faint">The first {MOST_ROWS} rows are listed. The table of candidates has them all.</p>
      )}
    </details>
  );
}
