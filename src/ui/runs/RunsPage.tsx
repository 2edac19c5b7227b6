import { Undo2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { counted } from '../../base/wording';
import type { RunRecord } from '../../storage/database';
import { emptyBin, restoreRun } from '../../storage/runs';
import { hrefOf, useTitle } from '../app/route';
import { Button } from '../controls/Button';
import { FileButton } from '../controls/FileButton';
import { Modal } from '../controls/Modal';
import { Notice } from '../controls/Notice';
import { Segmented } from '../controls/Segmented';
import { discardDrafts } from '../drafts/store';
import { useFileOpener } from '../problem/use-file-opener';
import { RunList } from './RunList';
import { RunMenu } from './RunMenu';
import { askForPersistence, usePersistence } from './persistence';
import { attempt, useStoredRuns } from './store';

export default function RunsPage(): ReactNode {
  useTitle('Runs');
  const { runs, error } = useStoredRuns();
  const opener = useFileOpener();
  const persistent = usePersistence();
  const [query, setQuery] = useState('');
  const [list, setList] = useState<'kept' | 'bin'>('kept');
  const [emptying, setEmptying] = useState(false);
  if (!runs) return null;

  const binned = runs.filter(({ deletedAt }) => deletedAt !== null);
  const kept = runs.filter(({ deletedAt }) => deletedAt === null);
  const words = query.toLowerCase().split(/\s+/);
  const matches = ({ name, summary }: RunRecord): boolean =>
    words.every((word) => `${name} ${summary.problem} ${summary.proposer}`.toLowerCase().includes(word));
  const shown = (list === 'bin' ? binned : kept).filter(matches);
  const removeBinned = (): void => {
    attempt(emptyBin(binned.map(({ id }) => id)).then((removed) => Promise.all(removed.map(discardDrafts))));
    setEmptying(false);
  };
  const restore = ({ id }: RunRecord): ReactNode => (
    <Button variant="small" icon={Undo2} label="Restore" onClick={() => attempt(restoreRun(id))} />
  );

  return (
    <main className="page narrow stack">
      <div className="row apart">
        <h1>Runs</h1>
        <div className="row">
          <FileButton label="Open a log" accept=".jsonl,.ndjson,.log,.json" onFiles={opener.open} />
          <a className="button primary" href={hrefOf({ page: 'start' })}>
            New run
          </a>
        </div>
      </div>
      {(opener.error ?? error) && <Notice warm>{opener.error ?? error}</Notice>}
      {opener.busy && <Notice>Reading the file…</Notice>}
      <div className="row">
        <input
          className="input run-search"
          type="search"
          aria-label="Search runs"
          placeholder="Search by name, problem or model"
          value={query}
          onChange={({ target }) => setQuery(target.value)}
        />
        <Segmented
          label="Runs to list"
          value={list}
          options={{ kept: `Stored (${kept.length})`, bin: `Bin (${binned.length})` }}
          onChange={setList}
        />
        {list === 'bin' && binned.length > 0 && (
          <Button label="Empty the bin" onClick={() => setEmptying(true)} />
        )}
      </div>
      {shown.length > 0 ? (
        <RunList runs={shown} action={list === 'bin' ? restore : (run) => <RunMenu run={run} />} />
      ) : (
        <p className="card empty wide">
          {query.trim()
            ? 'No run matches. Try fewer words.'
            : list === 'bin'
              ? 'The bin is empty. A deleted run waits here until you empty it.'
              : 'Every run is kept here as it happens. Start one, or open a log from the command line.'}
        </p>
      )}
      {persistent === false && runs.length > 0 && (
        <Notice action={<Button variant="small" label="Ask again" onClick={askForPersistence} />}>
          The browser has not granted persistent storage, so it may clear these runs when the disk is nearly
          full. Download the log of any run that you must keep.
        </Notice>
      )}
      {emptying && (
        <Modal
          title="Empty the bin?"
          description={`This removes ${counted(binned.length, 'run')} for good, with every result.`}
          onClose={() => setEmptying(false)}
        >
          <Button variant="primary" label="Remove for good" onClick={removeBinned} />
        </Modal>
      )}
    </main>
  );
}
