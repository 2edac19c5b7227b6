import type { ReactNode } from 'react';
import { isRecord } from '../../base/json';
import { counted, namedCandidates, shorten } from '../../base/wording';
import type { Entry } from '../../engine/manual';
import { axisName } from '../../formats/chart/axes';
import type { SheetResults } from '../../formats/results';
import type { Quantity } from '../../formats/table/columns';
import { attemptTable } from '../../formats/table/table';
import { FiguresTable } from '../controls/figures/FiguresTable';
import { Modal } from '../controls/Modal';
import { ReadingOptions } from '../import/ReadingOptions';
import type { TableSource } from '../import/source';

const MOST_SHOWN = 12;

interface Props {
  readonly source: TableSource;
  /** The objectives and the required numbers. */
  readonly numbers: readonly Quantity[];
  readonly read: (source: TableSource) => SheetResults;
  /** Null closes it. */
  readonly onChange: (source: TableSource | null) => void;
  readonly onEnter: (entries: Entry[]) => void;
}

/** What a filled sheet holds, before any of it is entered. */
export function SheetDialog({ source, numbers, read, onChange, onEnter }: Props): ReactNode {
  const { value: { entries = [], notes = [], questions } = {}, error } = attemptTable(() => read(source));
  const ids = [...new Set(entries.map(({ candidate }) => candidate))];
  const failures = entries.filter(({ result }) => isRecord(result) && 'error' in result).length;
  return (
    <Modal
      holdsWork={Object.keys(source.options).length > 0}
      title={`Results from ${source.source}`}
      description={
        ids.length > 0
          ? `It has results for ${namedCandidates(ids)}${failures > 0 ? `, with ${counted(failures, 'failure')}` : ''}.`
          : 'No new result could be read from it.'
      }
      onClose={() => onChange(null)}
    >
      {entries.length > 0 && (
        <FiguresTable header={['#', ...numbers.map(axisName)]} label="The results as they are read">
          {entries.slice(0, MOST_SHOWN).map(({ candidate, result }, row) => (
            <tr key={row}>
              <th scope="row">{candidate}</th>
              {typeof result.error === 'string' ? (
                <td colSpan={numbers.length}>Failed: {shorten(result.error, 80)}</td>
              ) : (
                numbers.map(({ name }) => <td key={name}>{String(result[name])}</td>)
              )}
            </tr>
          ))}
        </FiguresTable>
      )}
      {entries.length > MOST_SHOWN && <p className="faint">The first {MOST_SHOWN} are shown.</p>}
      <ReadingOptions
        options={source.options}
        error={error}
        notes={notes}
        questions={questions}
        onChange={(options) => onChange({ ...source, options })}
      />
      <button
        type="button"
        className="button primary"
        disabled={entries.length === 0}
        onClick={() => {
          onEnter(entries);
          onChange(null);
        }}
      >
        Enter {counted(entries.length, 'result')}
      </button>
    </Modal>
  );
}
