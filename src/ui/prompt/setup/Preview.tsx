import type { ReactNode } from 'react';
import { asText, type Json } from '../../../base/json';
import { shorten } from '../../../base/wording';

const MOST_COLUMNS = 12;

export function Preview({
  columns,
  rows,
}: {
  columns: readonly string[];
  rows: readonly (readonly (Json | undefined)[])[];
}): ReactNode {
  const shown = columns.slice(0, MOST_COLUMNS);
  return (
    <div className="scroller" tabIndex={0} role="region" aria-label="The first rows">
      <table className="plain-table preview">
        <thead>
          <tr>
            {shown.map((name) => (
              <th key={name}>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((cells, row) => (
            <tr key={row}>
              {shown.map((name, index) => (
                <td key={name}>{shorten(asText(cells[index] ?? ''), 120)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
