import { create } from 'zustand';
import { messageOf } from '../../base/wording';
import type { RunRecord } from '../../storage/database';
import { listRuns } from '../../storage/runs';
import { drivenRuns, onSignal, unsavedRuns, whenReleased } from '../../storage/tabs';

interface StoredRuns {
  /** Null until they have been read. */
  readonly runs: readonly RunRecord[] | null;
  /** The runs that some tab is driving. */
  readonly driven: ReadonlySet<string>;
  /** Those of them whose latest results are only in that tab. */
  readonly unsaved: ReadonlySet<string>;
  readonly error: string | null;
}

export const useStoredRuns = create<StoredRuns>(() => ({
  runs: null,
  driven: new Set(),
  unsaved: new Set(),
  error: null,
}));

export function useRunRecord(id: string): RunRecord | undefined {
  return useStoredRuns(({ runs }) => runs?.find((run) => run.id === id));
}

export function useIsBinned(id: string): boolean {
  return typeof useRunRecord(id)?.deletedAt === 'number';
}

/** Waits for work on what is stored, and shows the cause if it fails. */
export function attempt(work: Promise<unknown>): void {
  useStoredRuns.setState({ error: null });
  work.catch((error: unknown) => useStoredRuns.setState({ error: messageOf(error) }));
}

const watched = new Set<string>();
let latest = 0;

async function reload(): Promise<void> {
  // Of reads that overlap, only the latest is shown.
  const turn = ++latest;
  const [driven, unsaved, runs] = await Promise.all([drivenRuns(), unsavedRuns(), listRuns()]);
  if (turn === latest) useStoredRuns.setState({ runs, driven, unsaved });
  // A tab that crashes sends no signal, so the release of its lock also reloads the list.
  for (const id of [...driven].filter((other) => !watched.has(other))) {
    watched.add(id);
    void whenReleased(id).then(() => {
      watched.delete(id);
      refresh();
    });
  }
}

function refresh(): void {
  reload().catch((error: unknown) => useStoredRuns.setState({ runs: [], error: messageOf(error) }));
}

onSignal(({ type }) => {
  if (type === 'runs-changed') refresh();
});
refresh();
