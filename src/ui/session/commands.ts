import type { Config, Problem } from '../../problem/schema';
import { messageOf } from '../../problem/wording';
import type { Trials } from '../../run/candidate';
import type { Settings } from '../../run/settings';
import type { Entry } from '../../search/manual';
import type { Tried } from '../../search/try-config';
import { announce } from '../../storage/tabs';
import type { Order } from '../../worker/api';
import { inWorker, spawnEngine } from '../../worker/spawn-engine';
import { isUsable, useConnection } from '../connection/store';
import { askForPersistence } from '../library/persistence';
import { busyEngine, give, openPost } from './posts';
import { updateSession } from './store';

/** Stores a new run, starts it, and resolves with its id. */
export async function startRun(problem: Problem, settings: Settings, trials?: Trials): Promise<string> {
  askForPersistence();
  const engine = spawnEngine();
  try {
    const id = await Promise.race([engine.api.create(problem, settings, trials), engine.broken]);
    const post = openPost(id, engine);
    resumeRun(id);
    await post.ready;
    return id;
  } catch (error) {
    engine.terminate();
    throw new Error(`The run could not be started: ${messageOf(error)}`, { cause: error });
  }
}

/** Stores past trials as a run to look at, and resolves with its id. It can be continued later. */
export function storeTrials(problem: Problem, settings: Settings, trials: Trials): Promise<string> {
  askForPersistence();
  return inWorker((engine) => engine.create(problem, settings, trials));
}

/** Measures one config outside any run. */
export function tryConfig(problem: Problem, config: Config, signal: AbortSignal): Promise<Tried> {
  return inWorker((engine) => engine.tryConfig(problem, config), signal);
}

/** Goes on with the model that is connected now, which need not be the one that the run began with. */
export function resumeRun(id: string, changes: Partial<Settings> = {}): void {
  void give(id, { type: 'start', ...withConnection(changes) });
}

/** Resolves once the worker is done with them. A refusal shows as the session's error. */
export function enterResults(id: string, entries: readonly Entry[]): Promise<void> {
  return give(id, { type: 'enter', entries, ...withConnection({}) });
}

function withConnection(changes: Partial<Settings>): Omit<Extract<Order, { type: 'start' }>, 'type'> {
  const { connection, price } = useConnection.getState();
  return isUsable(connection)
    ? { changes: { ...changes, price }, connection }
    : { changes, connection: null };
}

export function measureAgain(id: string, order: Extract<Order, { ids: unknown }>): void {
  void give(id, order);
}

export function pauseRun(id: string): void {
  const engine = busyEngine(id);
  if (engine) report(id, engine.pause());
  else announce({ type: 'yield', id });
}

export function finishAndPause(id: string): void {
  report(id, busyEngine(id)?.finishAndPause());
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
