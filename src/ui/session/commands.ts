import type { Problem } from '../../problem/schema';
import { messageOf } from '../../problem/wording';
import type { Settings } from '../../run/settings';
import { announce } from '../../storage/tabs';
import type { Order } from '../../worker/api';
import { spawnEngine } from '../../worker/spawn-engine';
import { isUsable, useConnection } from '../connection/store';
import { askForPersistence } from '../library/persistence';
import { busyEngine, give, openPost } from './posts';
import { updateSession } from './store';

/** Stores a new run, starts it, and resolves with its id. */
export async function startRun(problem: Problem, settings: Settings): Promise<string> {
  askForPersistence();
  const engine = spawnEngine();
  try {
    const id = await Promise.race([engine.api.create(problem, settings), engine.broken]);
    const post = openPost(id, engine);
    resumeRun(id);
    await post.ready;
    return id;
  } catch (error) {
    engine.terminate();
    throw new Error(`The run could not be started: ${messageOf(error)}`, { cause: error });
  }
}

/** Goes on with the model that is connected now, which need not be the one that the run began with. */
export function resumeRun(id: string, changes: Partial<Settings> = {}): void {
  const { connection, price } = useConnection.getState();
  const usable = isUsable(connection) ? connection : null;
  void give(id, { type: 'start', changes: usable ? { ...changes, price } : changes, connection: usable });
}

export function measureAgain(id: string, order: Extract<Order, { ids: unknown }>): void {
  void give(id, order);
}

export function pauseRun(id: string): void {
  const engine = busyEngine(id);
  if (engine) report(id, engine.pause());
  else announce({ type: 'yield', id });
}

export function stopRun(id: string): void {
  const engine = busyEngine(id);
  if (engine) report(id, engine.stop());
  else void give(id, { type: 'stop' });
}

export function retryNow(id: string): void {
  report(id, busyEngine(id)?.retryNow());
}

function report(id: string, work: Promise<void> | undefined): void {
  work?.catch((error: unknown) => updateSession(id, { error: messageOf(error) }));
}
