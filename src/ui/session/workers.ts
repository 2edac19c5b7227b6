import { proxy } from 'comlink';
import { announce, whenReleased } from '../../storage/tabs';
import type { Batch, EngineApi, RunRequest } from '../../worker/api';
import { spawnEngine, type Engine } from '../../worker/spawn-engine';
import { holdLiveRun } from './open-runs';
import {
  followProgram,
  haltInProgram,
  isFollowed,
  isProgramRun,
  performInProgram,
  retryInProgram,
} from './program-run';
import { showError, updateSession } from './store';

/**
 * The worker that drives a run. It lives for one request, so a crash leaves nothing to repair.
 * It stays longer only while it holds events that could not be stored.
 */
interface RunWorker {
  readonly engine: Engine;
  /** Resolves once the worker drives the run. `ended` then resolves when it lets go of the run or dies. */
  readonly ready: Promise<{ readonly ended: Promise<unknown> }>;
  readonly close: () => Promise<void>;
  busy: boolean;
  unsaved: boolean;
}

/** The latest request for a run, until it is done. */
interface PendingRequest {
  readonly type: RunRequest['type'];
  readonly done: Promise<void>;
  /** The run has reported a stop since the request was sent. */
  stopped: boolean;
}

const workers = new Map<string, RunWorker>();
const pending = new Map<string, PendingRequest>();

// A reload loses nothing that is stored, so the browser asks for confirmation only if there are unsaved results.
addEventListener('beforeunload', (event) => {
  if ([...workers.values()].some(({ unsaved }) => unsaved)) event.preventDefault();
});

/** What can be done to a run while it is going. */
type BusyEngine = Pick<EngineApi, 'halt' | 'steer'> & Record<'retryNow' | 'retrySilent', () => Promise<void>>;

/** The worker that is performing a request for the run, or the program in which the run goes on. */
export function busyEngine(id: string): BusyEngine | undefined {
  if (isFollowed(id))
    return {
      halt: (how) => haltInProgram(id, how),
      steer: (steering) => performInProgram(id, { type: 'steer', steering }),
      retryNow: () => retryInProgram(id, 'retryNow'),
      retrySilent: () => retryInProgram(id, 'retrySilent'),
    };
  const worker = workers.get(id);
  return worker?.busy ? worker.engine.api : undefined;
}

/** Whether the run's latest request is a steering that is not yet done. */
export function hasPendingSteering(id: string): boolean {
  return pending.get(id)?.type === 'steer';
}

/** Resolves when the requests that the run has now are done. */
export function whenIdle(id: string): Promise<void> {
  return pending.get(id)?.done ?? Promise.resolve();
}

/** A request waits for the run's earlier ones, because the page shows a stop a moment before the worker has ended. */
export function sendRequest(id: string, request: RunRequest): Promise<void> {
  const { type } = request;
  const earlier = pending.get(id);
  // A second click on "Resume" must not start the run again after the next pause.
  if (!['enter', 'steer', 'revise'].includes(type) && earlier?.type === type && !earlier.stopped)
    return earlier.done;
  const work = earlier ? earlier.done.then(() => perform(id, request)) : perform(id, request);
  const done = work.finally(() => {
    if (pending.get(id)?.done === done) pending.delete(id);
  });
  pending.set(id, { type, done, stopped: false });
  return done;
}

async function perform(id: string, request: RunRequest): Promise<void> {
  updateSession(id, { error: null });
  try {
    if (isProgramRun(id) && (await followProgram(id))) await performInProgram(id, request);
    else await performInWorker(id, request);
  } catch (error) {
    showError(id, error);
  }
}

async function performInWorker(id: string, request: RunRequest): Promise<void> {
  const worker = workers.get(id) ?? attachWorker(id, spawnEngine());
  const { api, broken } = worker.engine;
  worker.busy = true;
  try {
    const { ended } = await worker.ready;
    const died = ended.then(() => ({ unsaved: false }));
    worker.unsaved = (await Promise.race([api.perform(request), died, broken])).unsaved;
  } catch (error) {
    showError(id, error);
  }
  worker.busy = false;
  if (!worker.unsaved) await worker.close().catch((error: unknown) => showError(id, error));
}

/** Makes the engine's worker the driver of a run, and passes its events on to the page. */
export function attachWorker(id: string, engine: Engine): RunWorker {
  const { liveRun, release } = holdLiveRun(id);
  let ended: Promise<unknown> | undefined;
  const onBatch = ({ events, streaming }: Batch): void => {
    const request = pending.get(id);
    if (request && events.at(-1)?.type === 'run-stopped') request.stopped = true;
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
    announce({ type: 'runs-changed' });
  };
  const worker = { engine, ready: take(), close, busy: false, unsaved: false };
  workers.set(id, worker);
  return worker;
}
