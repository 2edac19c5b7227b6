import { messageOf } from '../../base/wording';
import { onSignal } from '../../storage/tabs';
import { LiveRun } from './live-run';
import { updateSession } from './store';

/** A run stays in memory while a page shows it or a worker drives it. */
const open = new Map<string, { readonly mirror: LiveRun; users: number }>();

export function holdLiveRun(id: string): { readonly mirror: LiveRun; readonly release: () => void } {
  const entry = open.get(id) ?? { mirror: new LiveRun(id), users: 0 };
  open.set(id, entry);
  entry.users += 1;
  const release = (): void => {
    entry.users -= 1;
    // Later, so that passing a run from one holder to the next does not load it again.
    setTimeout(() => {
      if (entry.users > 0 || open.get(id) !== entry) return;
      open.delete(id);
      updateSession(id, null);
    }, 1000);
  };
  return { mirror: entry.mirror, release };
}

/** Loads a run and keeps it up to date. Gives the function that ends it. */
export function watchRun(id: string): () => void {
  const { mirror, release } = holdLiveRun(id);
  const refresh = (): void => {
    mirror.refresh().catch((error: unknown) => updateSession(id, { error: messageOf(error) }));
  };
  const stopListening = onSignal((signal) => {
    if (signal.type === 'grew' && signal.id === id && !mirror.drivenHere) refresh();
  });
  refresh();
  return () => {
    stopListening();
    release();
  };
}
