import type { ReactNode } from 'react';
import { asText, type Json } from '../../../base/json';
import { shorten } from '../../../base/wording';
import { FiguresTable } from '../../controls/figures/FiguresTable';

const MOST_COLUMNS = 12;

interface Props {
  readonly columns: readonly string[];
  readonly rows: readonly (readonly (Json | undefined)[])[];
}

export function Preview({ columns, rows }: Props): ReactNode {
  const shown = columns.slice(0, MOST_COLUMNS);
  return (
    <FiguresTable className="preview" label="The first rows" header={shown}>
      {rows.map((cells, row) => (
        <tr key={row}>
          {shown.map((name, index) => (
            <td key={name}>{shorten(asText(cells[index] ?? ''), 120)}</td>
          ))}
        </tr>
      ))}
    </FiguresTable>
  );
}
