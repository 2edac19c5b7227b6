import { type ReactNode } from 'react';
import { useTitle } from '../app/route';
import { Button } from '../controls/Button';
import { FileButton } from '../controls/FileButton';
import { Notice } from '../controls/Notice';
import { useFileDrop } from '../controls/hooks/use-file-drop';
import { useTask } from '../controls/hooks/use-task';
import { TEXT } from '../drafts/schemas';
import { useAttachment, useDraft } from '../drafts/use-draft';
import { Columns } from './Columns';
import {
  IMPORT,
  openForImport,
  replaceImportSource,
  TABLE_FILES,
  useReplacedSource,
  type TableSource,
} from './source';
import '../problem/problem.css';
import './import.css';

export default function ImportPage(): ReactNode {
  useTitle('Import past trials');
  const [source] = useAttachment<TableSource>(IMPORT, 'table');
  const replaced = useReplacedSource();
  const { start, error, busy } = useTask();
  const open = (files: File[]): void => start(() => openFiles(files));
  useFileDrop(open);
  return (
    <main className="page narrow stack">
      <div className="row apart">
        <div className="row">
          <h1>Import past trials</h1>
          {source && <span className="faint">{source.source}</span>}
        </div>
        <div className="row">
          {source && <Button variant="quiet" label="Start over" onClick={() => void replaceImportSource()} />}
          <FileButton label="Open a file" accept={`${TABLE_FILES},.html`} onFiles={open} />
        </div>
      </div>
      {error && <Notice warm>{error}</Notice>}
      {busy && <Notice>Reading the file…</Notice>}
      {replaced && (
        <Notice action={<Button variant="small" label="Bring it back" onClick={replaced.undo} />}>
          The table from {replaced.source} was put away.
        </Notice>
      )}
      {source ? <Columns source={source} /> : source === undefined && <PasteBox />}
    </main>
  );
}

async function openFiles(files: readonly File[]): Promise<void> {
  const [file, other] = files;
  if (!file || (await (await import('../runs/foreign-run')).openForeignRun(files))) return;
  if (other) throw new Error("Choose one file of trials, or the files of a GEPA run's folder.");
  await openForImport(file);
}

function PasteBox(): ReactNode {
  const [text = '', setText] = useDraft(IMPORT, 'cells', TEXT);
  const read = (input: string): void =>
    void replaceImportSource({ source: 'pasted cells', input, options: {} });
  return (
    <div className="card padded stack">
      <p className="soft">
        Open or drop a table with a row for each trial: CSV, TSV or JSON Lines. The exports of Optuna,
        scikit-learn, MLflow, Ray Tune and Weights &amp; Biases open as they are, and so do Optuna&apos;s
        journal and database. Or paste cells from a spreadsheet, with their header. Nothing leaves this
        browser.
      </p>
      <textarea
        className="input code"
        aria-label="Cells from a spreadsheet"
        rows={10}
        placeholder={'batch\tprecision\tlatency\tcost\n8\tfp16\t41.5\t0.32\n32\tint8\t58.0\t0.11'}
        value={text}
        onChange={({ target }) => setText(target.value)}
        onPaste={(event) => {
          const pasted = event.clipboardData.getData('text');
          if (text !== '' || !pasted.trim().includes('\n')) return;
          event.preventDefault();
          read(pasted);
        }}
      />
      <div>
        <button className="button primary" disabled={text.trim() === ''} onClick={() => read(text)}>
          Read the table
        </button>
      </div>
    </div>
  );
}
