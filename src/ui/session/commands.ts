import { proxy } from 'comlink';
import type { Problem } from '../../problem/schema';
import { messageOf } from '../../problem/wording';
import { snapshot, type Draft } from '../../run/draft';
import { apply, draftOf } from '../../run/fold';
import type { Settings } from '../../run/settings';
import type { Batch } from '../../worker/api';
import { spawnEngine, type Engine } from '../../worker/spawn-engine';
import { isUsable, useConnection } from '../connection/store';
import { updateSession, useSessions } from './store';

const engines = new Map<string, Engine>();

/** Makes a run in a worker of its own, starts it, and resolves with its id. */
export async function startRun(problem: Problem, settings: Settings): Promise<string> {
  const engine = spawnEngine();
  let draft: Draft | undefined;
  const id = await new Promise<string>((resolve, reject) => {
    const onBatch = ({ events, streaming }: Batch): void => {
      if (draft) for (const event of events) apply(draft, event);
      else draft = draftOf(events);
      const old = useSessions.getState()[draft.id];
      const state = old && events.length === 0 ? old.state : snapshot(draft);
      useSessions.setState({
        [draft.id]: { state, streaming: streaming ?? old?.streaming ?? null, error: old?.error ?? null },
      });
      resolve(draft.id);
    };
    Promise.race([engine.api.create(problem, settings, proxy(onBatch)), engine.broken]).catch(reject);
  });
  engines.set(id, engine);
  resumeRun(id);
  return id;
}

/** Goes on with the model that is connected now, which need not be the one that the run began with. */
export function resumeRun(id: string, changes: Partial<Settings> = {}): void {
  const { connection, price } = useConnection.getState();
  command(id, (api) => api.start({ ...changes, price }, isUsable(connection) ? connection : null));
}

export function pauseRun(id: string): void {
  command(id, (api) => api.pause());
}

export function stopRun(id: string): void {
  command(id, (api) => api.stop());
}

export function retryNow(id: string): void {
  command(id, (api) => api.retryNow());
}

function command(id: string, send: (api: Engine['api']) => Promise<void>): void {
  const engine = engines.get(id);
  if (!engine) return;
  updateSession(id, { error: null });
  Promise.race([send(engine.api), engine.broken]).catch((error: unknown) =>
    updateSession(id, { error: messageOf(error) }),
  );
}
