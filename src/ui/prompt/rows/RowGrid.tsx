import { useMemo, useState, type KeyboardEvent, type ReactNode } from 'react';
import { counted, rounded } from '../../../base/wording';
import type { Part } from '../../../searches/prompt/problem/schema';
import { SEED, type Evolution, type Prompt } from '../../../searches/prompt/state/state';
import { STANDINGS } from '../../../searches/prompt/wording';
import { Check } from '../../controls/Field';
import { Segmented } from '../../controls/Segmented';
import { select, useView } from '../../run/view';
import { openRow, PART_LABELS } from './RowDialog';
import { gridOf, type Cell } from './grid';

const PAGE = 100;
const MOVES: Readonly<Record<string, readonly [number, number]>> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** The grid is one stop for the Tab key, and the arrows pass over empty cells. */
function moveFocus(event: KeyboardEvent<HTMLTableSectionElement>): void {
  const [down = 0, right = 0] = MOVES[event.key] ?? [];
  const cell = event.target instanceof Element ? event.target.closest('td') : null;
  if (!cell || down + right === 0) return;
  event.preventDefault();
  const { rows } = event.currentTarget;
  const from = [...rows].findIndex((row) => row.contains(cell));
  for (let step = 1; ; step++) {
    const next = rows[from + step * down]?.cells[cell.cellIndex + step * right];
    const button = next?.querySelector('button');
    button?.focus();
    if (!next || button) return;
  }
}

/** A table of each candidate's score on each row, which marks the candidates that lead on a row. */
export function RowGrid({ evolution, iteration }: { evolution: Evolution; iteration: number }): ReactNode {
  const [part, setPart] = useState<Part>('validation');
  const [contestedOnly, setContestedOnly] = useState(false);
  const [count, setCount] = useState(PAGE);
  const selected = useView((view) => view.selected);
  const grid = useMemo(() => gridOf(evolution, part, iteration), [evolution, part, iteration]);
  const { columns, hidden } = grid;
  const { leaders = [], best } = evolution.iterations[iteration] ?? {};
  const rows = grid.rows.filter(({ contested, cells }) =>
    contestedOnly ? contested : part === 'validation' || cells.some(Boolean),
  );
  const firstCell = rows.find(({ cells }) => cells.some(Boolean))?.cells.find(Boolean);
  return (
    <>
      <div className="row apart table-tools">
        <div className="row">
          {evolution.problem.sealed !== 'gepa' && (
            <Segmented label="Rows to show" value={part} options={PART_LABELS} onChange={setPart} />
          )}
          <Check label="Only where they differ" checked={contestedOnly} onChange={setContestedOnly} />
        </div>
        <p className="faint grid-key">
          <span className="score-cell leads" /> leads on the row
          {hidden > 0 && ` · ${counted(hidden, 'early candidate')} not shown`}
        </p>
      </div>
      {columns.length === 0 || rows.length === 0 ? (
        <p className="empty">
          {columns.length > 0
            ? 'The candidates agree on every row so far.'
            : part === 'test'
              ? 'The test rows are kept back until the verdict.'
              : 'Scores appear here as they arrive.'}
        </p>
      ) : (
        <div className="table-scroller">
          <table className="row-grid figures" aria-label="Scores of each candidate on each row">
            <thead>
              <tr>
                <th scope="col">Row</th>
                {columns.map((prompt) => {
                  const { id, score, standing } = prompt;
                  const leads = leaders.find((leader) => leader.id === id)?.leads;
                  const role = id === best ? 'best' : roleOf(prompt, Boolean(leads));
                  return (
                    <th key={id} scope="col" className={id === (selected ?? best) ? 'selected' : undefined}>
                      <button
                        title={`Candidate ${id}: ${STANDINGS[standing].toLowerCase()}${leads ? `, and has the top score in ${leads}` : ''}`}
                        onClick={() => select(id)}
                      >
                        <strong>#{id}</strong>
                        <small>{part === 'validation' && score !== null ? rounded(score, 2) : '–'}</small>
                        <small className={role}>{role || '\u00a0'}</small>
                      </button>
                    </th>
                  );
                })}
                <td className="filler" />
              </tr>
            </thead>
            <tbody onKeyDown={moveFocus}>
              {rows.slice(0, count).map((row) => (
                <tr key={row.id}>
                  <th scope="row" title={row.text}>
                    <span className="faint figures row-id">{row.id}</span> {row.text}
                  </th>
                  {columns.map(({ id }, index) => {
                    const cell = row.cells[index];
                    return (
                      <td key={id}>
                        {cell && (
                          <ScoreCell cell={cell} row={row.id} candidate={id} tabStop={cell === firstCell} />
                        )}
                      </td>
                    );
                  })}
                  <td className="filler" />
                </tr>
              ))}
            </tbody>
          </table>
          {rows.length > count && (
            <button className="link more-rows" onClick={() => setCount(count + 4 * PAGE)}>
              Show more of the {rows.length} rows
            </button>
          )}
        </div>
      )}
    </>
  );
}

function roleOf({ id, standing }: Prompt, leads: boolean): string {
  if (leads) return 'leader';
  if (standing === 'behind') return 'partial';
  return id === SEED ? 'seed' : '';
}

interface CellProps {
  readonly cell: Cell;
  readonly row: string;
  readonly candidate: number;
  readonly tabStop: boolean;
}

function ScoreCell({ cell: { score, merit, leads }, row, candidate, tabStop }: CellProps): ReactNode {
  const text = score === null ? 'error' : String(rounded(score, 2));
  return (
    <button
      className={`score-cell ${score === null ? 'error' : leads ? 'leads' : ''}`}
      style={
        score === null || leads
          ? undefined
          : { background: `color-mix(in oklab, var(--accent) ${Math.round(18 * merit)}%, var(--sunken))` }
      }
      tabIndex={tabStop ? 0 : -1}
      aria-label={`Candidate ${candidate} on row ${row}: ${text}${leads ? ', leads' : ''}`}
      onClick={() => openRow(row, candidate)}
    >
      {text}
    </button>
  );
}
