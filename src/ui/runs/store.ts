import { create } from 'zustand';
import { messageOf } from '../../base/wording';
import type { RunRecord } from '../../storage/database';
import { listRuns } from '../../storage/runs';
import { drivenRuns, onSignal, whenReleased } from '../../storage/tabs';

interface Library {
  /** Null until they have been read. */
  readonly runs: readonly RunRecord[] | null;
  /** The runs that some tab is driving. */
  readonly driven: ReadonlySet<string>;
  readonly error: string | null;
}

export const useLibrary = create<Library>(() => ({ runs: null, driven: new Set(), error: null }));

export function useRunRecord(id: string): RunRecord | undefined {
  return useLibrary(({ runs }) => runs?.find((run) => run.id === id));
}

/** Changes the library, and shows the cause if that fails. */
export function attempt(work: Promise<unknown>): void {
  useLibrary.setState({ error: null });
  work.catch((error: unknown) => useLibrary.setState({ error: messageOf(error) }));
}

const watched = new Set<string>();
let latest = 0;

async function reload(): Promise<void> {
  const turn = ++latest;
  const [driven, runs] = await Promise.all([drivenRuns(), listRuns()]);
  if (turn === latest) useLibrary.setState({ runs, driven });
  for (const id of [...driven].filter((other) => !watched.has(other))) {
    watched.add(id);
    void whenReleased(id).then(() => {
      watched.delete(id);
      refresh();
    });
  }
}

function refresh(): void {
  reload().catch((error: unknown) => useLibrary.setState({ runs: [], error: messageOf(error) }));
}

onSignal(({ type }) => {
  if (type === 'library') refresh();
});
refresh();
