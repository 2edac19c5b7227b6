import { useVirtualizer } from '@tanstack/react-virtual';
import { ArrowDown, ArrowUp } from 'lucide-react';
import {
  useDeferredValue,
  useEffect,
  useEffectEvent,
  useMemo,
  useRef,
  useState,
  type KeyboardEvent,
  type ReactNode,
} from 'react';
import { own } from '../../base/json';
import { clamped } from '../../formats/chart/extent';
import { isFailed, type Candidate } from '../../run/candidate';
import { briefCauseOf } from '../../run/causes';
import { useBrushed } from '../chart/brush';
import { Segmented } from '../controls/Segmented';
import { AgainButton } from '../failures/AgainButton';
import type { Moment } from '../run/moment';
import { hover, reveal, select, useView } from '../run/view';
import './candidates.css';
import { columnsOf, sorted, type Column, type Sort } from './columns';
import { standingOf } from './standing';

const ROW_HEIGHT = 33;
const HEAD_HEIGHT = 46;
const FILTERS = { all: 'All', front: 'Front', failed: 'Failed' };
const KEY_STEPS = { ArrowUp: -1, ArrowDown: 1, PageUp: -12, PageDown: 12, Home: -Infinity, End: Infinity };

export function CandidateTable({ moment }: { moment: Moment }): ReactNode {
  const [filter, setFilter] = useState<keyof typeof FILTERS>('all');
  const [sort, setSort] = useState<Sort>({ key: 'id', descending: false });
  const selected = useView((view) => view.selected);
  const { state } = moment;
  const brushed = useBrushed(state);
  const columns = useMemo(() => columnsOf(moment), [moment]);
  // Sorting thousands of rows must not hold up the slider or the brush.
  const wanted = useDeferredValue(useMemo(() => ({ moment, brushed, columns }), [moment, brushed, columns]));
  const rows = useMemo(() => {
    const { candidates } = wanted.moment.state;
    const listed =
      filter === 'all' ? candidates : filter === 'front' ? wanted.moment.front : candidates.filter(isFailed);
    const shown = wanted.brushed ? listed.filter(({ id }) => wanted.brushed?.has(id)) : listed;
    const column = wanted.columns.find(({ key }) => key === sort.key);
    return column && (sort.key !== 'id' || sort.descending) ? sorted(shown, column, sort.descending) : shown;
  }, [wanted, filter, sort]);

  const scroller = useRef<HTMLDivElement>(null);
  // eslint-disable-next-line react-hooks/incompatible-library -- The React compiler is not in use.
  const virtual = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    scrollPaddingEnd: HEAD_HEIGHT,
    overscan: 8,
  });
  const scrollToRow = useEffectEvent((id: number | null) => {
    const index = rows.findIndex((row) => row.id === id);
    if (index >= 0) virtual.scrollToIndex(index);
  });
  useEffect(() => scrollToRow(selected), [selected]);

  const moveSelection = (event: KeyboardEvent): void => {
    const step = own(KEY_STEPS, event.key);
    const at = rows.findIndex(({ id }) => id === selected);
    const next = step && rows[clamped(at + step, 0, rows.length - 1)];
    if (!next) return;
    event.preventDefault();
    select(next.id);
  };
  const sortBy = ({ key, descendingFirst = false }: Column): void =>
    setSort({ key, descending: key === sort.key ? !sort.descending : descendingFirst });
  const whyEmpty = brushed
    ? 'None is among the selected. Clear the selection, above the chart, to see the others.'
    : filter === 'all'
      ? 'Candidates are listed here as they are proposed.'
      : 'There are none. Choose All to see the others.';
  const direction = sort.descending ? 'descending' : 'ascending';
  const frontIds = state.front.map(({ id }) => id);
  const items = virtual.getVirtualItems();

  return (
    <>
      <div className="row apart table-tools">
        <Segmented label="Candidates to list" value={filter} options={FILTERS} onChange={setFilter} />
        {state.stop && frontIds.length > 0 && (
          <AgainButton state={state} type="measureAgain" ids={frontIds} label="Measure the front again" />
        )}
      </div>
      <div
        ref={scroller}
        className="table-scroller"
        tabIndex={0}
        role="group"
        aria-label="Candidates. The arrow keys move the selection."
        onKeyDown={moveSelection}
        onPointerLeave={() => hover(null)}
      >
        <table
          className="candidates figures"
          aria-rowcount={rows.length + 1}
          style={{ minWidth: columns.reduce((sum, { width }) => sum + width, 0) }}
        >
          <thead>
            <tr style={{ height: HEAD_HEIGHT }}>
              {columns.map((column) => (
                <th
                  key={column.key}
                  className={column.numeric ? 'numeric' : undefined}
                  style={column.stretches ? undefined : { width: column.width }}
                  aria-sort={column.key === sort.key ? direction : undefined}
                >
                  <button onClick={() => sortBy(column)} title={column.name}>
                    <span>
                      {column.name} {column.unit && <small>{column.unit}</small>}
                    </span>
                    {column.key === sort.key && (sort.descending ? <ArrowDown /> : <ArrowUp />)}
                  </button>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            <tr aria-hidden style={{ height: items[0]?.start ?? 0 }} />
            {items.map(({ index }) => {
              const candidate = rows[index];
              return candidate && <Row key={candidate.id} {...{ candidate, index, columns, moment }} />;
            })}
            <tr aria-hidden style={{ height: virtual.getTotalSize() - (items.at(-1)?.end ?? 0) }} />
          </tbody>
        </table>
        {rows.length === 0 && <p className="empty">{whyEmpty}</p>}
      </div>
    </>
  );
}

interface RowProps {
  readonly candidate: Candidate;
  readonly index: number;
  readonly columns: readonly Column[];
  readonly moment: Moment;
}

function Row({ candidate, index, columns, moment }: RowProps): ReactNode {
  const { id } = candidate;
  const selected = useView((view) => view.selected === id);
  const hovered = useView((view) => view.hovered === id);
  const objectives = columns.map(({ key }) => key).filter((key) => key.startsWith('objective:'));
  return (
    <tr
      data-id={id}
      aria-rowindex={index + 2}
      aria-selected={selected}
      className={hovered ? 'hovered' : undefined}
      style={{ height: ROW_HEIGHT }}
      onPointerEnter={() => hover(id)}
      onClick={() => reveal(id)}
    >
      {columns.map(({ key, numeric, valueOf, textOf }) => {
        if (isFailed(candidate) && objectives.includes(key)) {
          return (
            key === objectives[0] && (
              <td key={key} className="failure" colSpan={objectives.length} title={candidate.failure.message}>
                {briefCauseOf(candidate)}
              </td>
            )
          );
        }
        return (
          <td key={key} className={numeric ? 'numeric' : undefined}>
            {key === 'standing' && <span className={`key ${standingOf(candidate, moment).mark}`} />}
            {textOf ? textOf(candidate) : valueOf(candidate)}
          </td>
        );
      })}
    </tr>
  );
}
