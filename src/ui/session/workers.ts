import { proxy } from 'comlink';
import { messageOf } from '../../base/wording';
import { announce, whenReleased } from '../../storage/tabs';
import type { Batch, RunRequest } from '../../worker/api';
import { spawnEngine, type Engine } from '../../worker/spawn-engine';
import { holdLiveRun } from './open-runs';
import { updateSession } from './store';

/** A worker lives for one order, so a crashed one needs no mending. It stays only while it has unsaved events. */
interface RunWorker {
  readonly engine: Engine;
  /** Resolves once it drives the run, with a promise of its death. */
  readonly ready: Promise<{ readonly gone: Promise<unknown> }>;
  readonly close: () => Promise<void>;
  busy: boolean;
  unsaved: boolean;
}

const posts = new Map<string, RunWorker>();

// A reload loses nothing that is stored, so only unsaved results are worth a question.
addEventListener('beforeunload', (event) => {
  if ([...posts.values()].some(({ unsaved }) => unsaved)) event.preventDefault();
});

/** The worker that is carrying out an order for the run. */
export function busyEngine(id: string): Engine['api'] | undefined {
  const post = posts.get(id);
  return post?.busy ? post.engine.api : undefined;
}

/** The page shows a stop a moment before its worker has ended, and an order given then waits its turn. */
const turns = new Map<string, Promise<void>>();
const lastOrders = new Map<string, RunRequest['type']>();
/** Runs whose current order has reported its stop. */
const resting = new Set<string>();

/** Resolves when the orders that the run has now are over. */
export function whenIdle(id: string): Promise<void> {
  return turns.get(id) ?? Promise.resolve();
}

export function sendRequest(id: string, order: RunRequest): Promise<void> {
  const earlier = turns.get(id);
  // A second click on "Resume" must not start the run again after the next pause.
  const repeated = order.type !== 'enter' && order.type !== 'steer' && lastOrders.get(id) === order.type;
  if (earlier && repeated && !resting.has(id)) return earlier;
  lastOrders.set(id, order.type);
  resting.delete(id);
  const turn: Promise<void> = (
    earlier ? earlier.then(() => carryOut(id, order)) : carryOut(id, order)
  ).finally(() => {
    if (turns.get(id) === turn) turns.delete(id);
  });
  turns.set(id, turn);
  return turn;
}

async function carryOut(id: string, order: RunRequest): Promise<void> {
  const post = posts.get(id) ?? attachWorker(id, spawnEngine());
  post.busy = true;
  updateSession(id, { error: null });
  try {
    const { gone } = await post.ready;
    const died = gone.then(() => ({ unsaved: false }));
    post.unsaved = (await Promise.race([post.engine.api.perform(order), died, post.engine.broken])).unsaved;
  } catch (error) {
    updateSession(id, { error: messageOf(error) });
  }
  post.busy = false;
  if (!post.unsaved)
    await post.close().catch((error: unknown) => updateSession(id, { error: messageOf(error) }));
}

export function attachWorker(id: string, engine: Engine): RunWorker {
  const { mirror, release } = holdLiveRun(id);
  let gone: Promise<unknown> | undefined;
  const onBatch = ({ events, streaming }: Batch): void => {
    if (events.at(-1)?.type === 'run-stopped') resting.add(id);
    if (streaming) updateSession(id, { streaming });
    if (events.length > 0) mirror.receive(events);
  };
  const take = async (): RunWorker['ready'] => {
    await Promise.race([engine.api.take(id, proxy(onBatch)), engine.broken]);
    gone = whenReleased(id);
    await mirror.attach();
    return { gone };
  };
  const close = async (): Promise<void> => {
    posts.delete(id);
    engine.terminate();
    if ('locks' in navigator) await gone;
    await mirror.detach().finally(release);
    announce({ type: 'library' });
  };
  const post = { engine, ready: take(), close, busy: false, unsaved: false };
  posts.set(id, post);
  return post;
}
