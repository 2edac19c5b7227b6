import { onSignal } from '../../storage/tabs';
import { LiveRun } from './live-run';
import { showError, updateSession } from './store';

/** A run stays in memory while a page shows it or a worker drives it. */
const open = new Map<string, { readonly liveRun: LiveRun; users: number }>();

export function holdLiveRun(id: string): { readonly liveRun: LiveRun; readonly release: () => void } {
  const entry = open.get(id) ?? { liveRun: new LiveRun(id), users: 0 };
  open.set(id, entry);
  entry.users += 1;
  const release = (): void => {
    entry.users -= 1;
    // The run is dropped after a delay, so that passing a run from one holder to the next does not load it again.
    setTimeout(() => {
      if (entry.users > 0 || open.get(id) !== entry) return;
      open.delete(id);
      updateSession(id, null);
    }, 1000);
  };
  return { liveRun: entry.liveRun, release };
}

/** Loads a run and keeps it up to date. Returns the function that stops that. */
export function watchRun(id: string): () => void {
  const { liveRun, release } = holdLiveRun(id);
  const refresh = (): void => {
    liveRun.refresh().catch((error: unknown) => showError(id, error));
  };
  const stopListening = onSignal((signal) => {
    if (signal.type === 'grew' && signal.id === id && !liveRun.drivenHere) refresh();
  });
  refresh();
  return () => {
    stopListening();
    release();
  };
}
