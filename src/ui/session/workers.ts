import { proxy } from 'comlink';
import { announce, whenReleased } from '../../storage/tabs';
import type { Batch, Order, RunRequest } from '../../worker/api';
import { spawnEngine, type Engine } from '../../worker/spawn-engine';
import { holdLiveRun } from './open-runs';
import { updateSession } from './store';

/**
 * The worker that drives a run. It lives for one request, so a crash leaves nothing to repair.
 * It stays longer only while it holds events that could not be stored.
 */
interface RunWorker {
  readonly engine: Engine;
  /** Resolves once the worker drives the run. `ended` then resolves when it lets go of the run or dies. */
  readonly ready: Promise<{ readonly ended: Promise<unknown> }>;
  readonly close: () => Promise<void>;
  unsaved: boolean;
}

const workers = new Map<string, RunWorker>();
/** The request that is being performed for each run. It never rejects. */
const performing = new Map<string, Promise<unknown>>();

// A reload loses nothing that is stored, so the browser asks for confirmation only if there are unsaved results.
addEventListener('beforeunload', (event) => {
  if ([...workers.values()].some(({ unsaved }) => unsaved)) event.preventDefault();
});

/** Resolves when this tab performs no request for the run. */
export async function whenIdle(id: string): Promise<void> {
  await performing.get(id);
}

/** Hands an order to the worker that performs a request for the run. False if there is none, or it ends first. */
export async function obeyInWorker(id: string, order: Order): Promise<boolean> {
  const ended = performing.get(id)?.then(() => false);
  if (!ended) return false;
  const api = workers.get(id)?.engine.api;
  return api ? Promise.race([api.obey(order).then(() => true), ended]) : ended;
}

export function performInWorker(id: string, request: RunRequest): Promise<void> {
  const performed = performWith(workers.get(id) ?? attachWorker(id, spawnEngine()), request).finally(() =>
    performing.delete(id),
  );
  performing.set(
    id,
    performed.catch(() => undefined),
  );
  return performed;
}

async function performWith(worker: RunWorker, request: RunRequest): Promise<void> {
  const { api, broken } = worker.engine;
  try {
    const { ended } = await worker.ready;
    const died = ended.then(() => ({ unsaved: false }));
    worker.unsaved = (await Promise.race([api.perform(request), died, broken])).unsaved;
  } finally {
    if (!worker.unsaved) await worker.close();
  }
}

/** Makes the engine's worker the driver of a run, and passes its events on to the page. */
export function attachWorker(id: string, engine: Engine): RunWorker {
  const { liveRun, release } = holdLiveRun(id);
  let ended: Promise<unknown> | undefined;
  const onBatch = ({ events, streaming }: Batch): void => {
    if (streaming) updateSession(id, { streaming });
    if (events.length > 0) liveRun.receive(events);
  };
  const take = async (): RunWorker['ready'] => {
    await Promise.race([engine.api.take(id, proxy(onBatch)), engine.broken]);
    ended = whenReleased(id);
    await liveRun.attach();
    return { ended };
  };
  const close = async (): Promise<void> => {
    workers.delete(id);
    engine.terminate();
    updateSession(id, { streaming: null });
    if ('locks' in navigator) await ended;
    await liveRun.detach().finally(release);
    announce({ type: 'grew', id });
    announce({ type: 'runs-changed' });
  };
  const worker = { engine, ready: take(), close, unsaved: false };
  workers.set(id, worker);
  return worker;
}
