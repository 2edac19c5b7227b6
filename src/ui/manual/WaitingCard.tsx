import { Check, Download } from 'lucide-react';
import { useState, type ClipboardEvent, type ReactNode } from 'react';
import { own } from '../../base/json';
import { counted, shorten } from '../../base/wording';
import { axisName } from '../../formats/chart/axes';
import { readResults, waitingAsCsv, waitingIn } from '../../formats/results';
import { showValue } from '../../problem/config';
import { requiredMetrics } from '../../problem/requirements';
import { isValid } from '../../run/candidate';
import type { RunState } from '../../run/state/state';
import { describeRemeasuring } from '../../searches/pareto/noise/progress';
import { Button } from '../controls/Button';
import { Field } from '../controls/Field';
import { FiguresTable } from '../controls/figures/FiguresTable';
import { FileButton } from '../controls/FileButton';
import { Form } from '../controls/Form';
import { useAttachment } from '../drafts/use-draft';
import { download, fileStem } from '../export/download';
import { sourceOf, TABLE_FILES, type TableSource } from '../import/source';
import { attempt } from '../runs/store';
import { enterResults } from '../session/commands';
import { stateOf } from '../session/store';
import { SheetDialog } from './SheetDialog';
import {
  droppedButTyped,
  entryOf,
  keepTyped,
  readingOf,
  readingOfFailure,
  readTyped,
  rowsOf,
  useTyped,
  withPasted,
  type Typed,
} from './typed';
import './manual.css';

const MOST_SHOWN = 200;

/** The candidates that wait for a person, with room for their results. */
export function WaitingCard({ state }: { state: RunState }): ReactNode {
  const { id, problem } = state;
  const { parameters, objectives } = problem;
  const numbers = [...objectives, ...requiredMetrics(problem).map((name) => ({ name }))];
  const typed = useTyped(id);
  const [sheet, setSheet] = useAttachment<TableSource>(id, 'sheet');
  const [busy, setBusy] = useState(false);
  const waiting = rowsOf(waitingIn(state));
  const rows = [...waiting.slice(0, MOST_SHOWN), ...rowsOf(droppedButTyped(state, typed))];
  const remeasuring = describeRemeasuring(state);
  const ready = rows.flatMap((row) => {
    const entry = entryOf(row, typed[row.key] ?? [], numbers);
    return entry ? { ...row, entry } : [];
  });
  const type = (next: Typed): void => keepTyped(id, next);

  const enter = async (): Promise<void> => {
    setBusy(true);
    const entries = ready.map(({ entry }) => entry);
    await enterResults(id, entries);
    setBusy(false);
    // Only the rows that were accepted are cleared, so that a refused one stays as it was typed.
    const accepted = ready.filter(
      ({ candidate, measurement }) => stateOf(id)?.candidates[candidate.id - 1]?.measurements[measurement],
    );
    const left = Object.entries(readTyped(id)).filter(([key]) => !accepted.some((row) => row.key === key));
    type(Object.fromEntries(left));
  };
  const downloadSheet = (): void =>
    download(`${fileStem(problem.name)}-to-measure.csv`, `\uFEFF${waitingAsCsv(state)}`);
  const paste = (event: ClipboardEvent, row: number, column: number): void => {
    const text = event.clipboardData.getData('text');
    if (!/[\t\n]/.test(text.trimEnd())) return;
    event.preventDefault();
    const header = text.split('\n')[0]?.toLowerCase() ?? '';
    if (objectives.every(({ name }) => header.includes(name.toLowerCase())))
      setSheet({ source: 'the pasted cells', input: text, options: {} });
    else type(withPasted(typed, rows.slice(row), column, text));
  };
  const columns = Object.entries(parameters).map(([name, { unit }]) => ({
    name,
    heading: axisName({ name, unit }),
  }));
  const headings = [...numbers.map(axisName), 'or why it failed'];

  const submit = (): void => {
    if (ready.length > 0 && !busy) void enter();
  };
  return (
    <Form
      className="card padded stack waiting"
      aria-label="Waiting for results"
      data-focus-returns=".waiting .entry input"
      onSubmit={submit}
    >
      <div className="row apart">
        <div>
          <h2>{counted(waiting.length, 'measurement')} to make</h2>
          <p className="faint">
            Type the results, or paste cells from a spreadsheet. The next candidates come once all are in.
          </p>
          {remeasuring && (
            <p className="soft">{remeasuring.headline}. Measure afresh, and in the order of the rows.</p>
          )}
        </div>
        <div className="row">
          <Button
            variant="small"
            icon={Download}
            label="Download as a sheet"
            type="button"
            onClick={downloadSheet}
          />
          <FileButton
            small
            label="Open a filled sheet"
            accept={TABLE_FILES}
            onFiles={([file]) => file && attempt(sourceOf(file).then(setSheet))}
          />
        </div>
      </div>
      <FiguresTable header={['#', ...columns.map(({ heading }) => heading), ...headings]}>
        {rows.map(({ key, candidate, measurement }, row) => (
          <tr key={key}>
            <th scope="row">
              {candidate.id}
              {candidate.measurements.length > 1 && (
                <span className="faint"> · measurement {measurement + 1}</span>
              )}
              {candidate.status === 'dropped' && <span className="faint"> · no longer needed</span>}
            </th>
            {columns.map(({ name, heading }) => (
              <td key={name} data-name={heading}>
                {Object.hasOwn(candidate.config, name)
                  ? shorten(showValue(problem.parameters, name, own(candidate.config, name) ?? null), 2000)
                  : '–'}
              </td>
            ))}
            {headings.map((heading, column) => {
              const text = typed[key]?.[column] ?? '';
              const quantity = numbers[column];
              const reading = quantity ? readingOf(text, quantity) : readingOfFailure(text);
              return (
                <td
                  key={column}
                  className={column < numbers.length ? 'entry' : 'entry failure'}
                  data-name={heading}
                >
                  <Field
                    unseen
                    label={`${numbers[column]?.name ?? 'Failure'} of candidate ${candidate.id}${isValid(candidate) ? `, measurement ${measurement + 1}` : ''}`}
                    value={text}
                    error={reading.error}
                    hint={reading.hint}
                    onChange={(next) =>
                      type({
                        ...typed,
                        [key]: headings.map((_, at) => (at === column ? next : (typed[key]?.[at] ?? ''))),
                      })
                    }
                    onPaste={(event) => paste(event, row, column)}
                  />
                </td>
              );
            })}
          </tr>
        ))}
      </FiguresTable>
      <div className="row">
        <button className="button primary" disabled={ready.length === 0 || busy}>
          <Check />
          {ready.length > 0 ? `Enter ${counted(ready.length, 'result')}` : 'Enter the results'}
        </button>
        {waiting.length > MOST_SHOWN && (
          <span className="faint">The first {MOST_SHOWN} are shown. The sheet has them all.</span>
        )}
      </div>
      {sheet && (
        <SheetDialog
          source={sheet}
          numbers={numbers}
          read={(source) => readResults(state, source.input, source.options)}
          onChange={(next) => setSheet(next ?? undefined)}
          onEnter={(entries) => void enterResults(id, entries)}
        />
      )}
    </Form>
  );
}
