import type { Connection } from '../../models/connection';
import type { ModelRequest } from '../../models/model';
import type { Config, Problem } from '../../problem/schema';
import { messageOf } from '../../problem/wording';
import type { Reply } from '../../run/calls';
import type { Trials } from '../../run/candidate';
import type { Settings } from '../../run/settings';
import type { Entry } from '../../search/manual';
import type { Tried } from '../../search/try-config';
import { announce } from '../../storage/tabs';
import type { Order } from '../../worker/api';
import { inWorker, spawnEngine } from '../../worker/spawn-engine';
import { isUsable, useConnection } from '../connection/store';
import { mayEvaluate } from '../consent/store';
import { askForPersistence } from '../library/persistence';
import { busyEngine, give, openPost } from './posts';
import { stateOf, updateSession } from './store';

/** Stores a new run, starts it, and resolves with its id. Null means that the person declined its evaluator. */
export async function startRun(
  problem: Problem,
  settings: Settings,
  trials?: Trials,
): Promise<string | null> {
  if (!(await mayEvaluate(problem))) return null;
  askForPersistence();
  const engine = spawnEngine();
  try {
    const id = await Promise.race([engine.api.create(problem, settings, trials), engine.broken]);
    const post = openPost(id, engine);
    void give(id, { type: 'start', ...withConnection({}) });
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
export async function tryConfig(
  problem: Problem,
  config: Config,
  signal: AbortSignal,
): Promise<Tried | null> {
  if (!(await mayEvaluate(problem))) return null;
  return inWorker((engine) => {
    signal.addEventListener('abort', () => void engine.interrupt());
    return engine.tryConfig(problem, config);
  });
}

/** One question to the connected model, outside any run. */
export function askModel(connection: Connection, request: ModelRequest, signal: AbortSignal): Promise<Reply> {
  return inWorker((engine) => engine.ask(connection, request), signal);
}

/** Goes on with the model that is connected now, which need not be the one that the run began with. */
export function resumeRun(id: string, changes: Partial<Settings> = {}): void {
  giveIfAllowed(id, { type: 'start', ...withConnection(changes) });
}

function giveIfAllowed(id: string, order: Order): void {
  const state = stateOf(id);
  if (state) void mayEvaluate(state.problem).then((allowed) => (allowed ? give(id, order) : undefined));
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
  giveIfAllowed(id, order);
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
