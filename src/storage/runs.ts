import { database, eventsAfter, type RunRecord } from './database';
import type { RunSummary } from './summary';
import { announce, takeRun } from './tabs';

/** All runs, those in the bin too, the newest first. */
export async function listRuns(): Promise<RunRecord[]> {
  return (await (await database()).getAll('runs')).sort((a, b) => b.createdAt - a.createdAt);
}

export async function findRun(id: string): Promise<RunRecord | undefined> {
  return (await database()).get('runs', id);
}

export function renameRun(id: string, name: string): Promise<void> {
  return update(id, () => ({ name }));
}

export function saveSummary(id: string, summary: RunSummary): Promise<void> {
  return update(id, ({ summary: old }) => {
    const isNews = summary.seq === old.seq ? summary.stopMessage !== old.stopMessage : summary.seq > old.seq;
    return isNews ? { summary } : null;
  });
}

/** Pauses the run if it is going, since nobody would see what it spends in the bin. */
export async function deleteRun(id: string): Promise<void> {
  const release = await takeRun(id);
  await update(id, () => ({ deletedAt: Date.now() })).finally(release);
}

export function restoreRun(id: string): Promise<void> {
  return update(id, () => ({ deletedAt: null }));
}

/** Removes those of the runs that are still in the bin, for good. Resolves to their ids. */
export async function emptyBin(ids: readonly string[]): Promise<string[]> {
  const transaction = (await database()).transaction(['runs', 'events'], 'readwrite');
  const runs = transaction.objectStore('runs');
  const removed: string[] = [];
  const remove = async (id: string): Promise<void> => {
    if (!(await runs.get(id))?.deletedAt) return;
    removed.push(id);
    await Promise.all([runs.delete(id), transaction.objectStore('events').delete(eventsAfter(id, -1))]);
  };
  await Promise.all([...ids.map(remove), transaction.done]);
  announce({ type: 'runs-changed' });
  return removed;
}

async function update(id: string, change: (old: RunRecord) => Partial<RunRecord> | null): Promise<void> {
  const { store, done } = (await database()).transaction('runs', 'readwrite');
  const write = async (): Promise<boolean> => {
    const old = await store.get(id);
    const changed = old && change(old);
    if (changed) await store.put({ ...old, ...changed });
    return Boolean(changed);
  };
  const [written] = await Promise.all([write(), done]);
  if (written) announce({ type: 'runs-changed' });
}
