import { ignoringErrors } from '../../base/errors';
import { canonicalKey, isList, type Json } from '../../base/json';
import { messageOf } from '../../base/wording';
import { askServer } from '../../evaluators/served/evaluator';
import type { RunEvent } from '../../searches/events';
import { browserLog, readEvents } from '../../storage/browser-log';
import { deleteRun, emptyBin, restoreRun, saveSummary } from '../../storage/runs';
import { summaryOf } from '../../storage/summary';
import { announce, onSignal, takeRun } from '../../storage/tabs';
import type { Order, RunRequest } from '../../worker/api';
import { takeOrders } from '../../worker/orders';
import { serveToken } from '../../worker/serve-token';
import { inWorker } from '../../worker/spawn-engine';
import { holdLiveRun } from './open-runs';
import { stateOf, updateSession } from './store';

/**
 * A run that goes on in a program, such as a Python script, which serves this page. One tab copies its events into
 * the browser's storage, so that every view and export works as for any run, and sends its commands to the program.
 */
const NAME = 'paretoscope.program-run';
const ENDED =
  'The program has ended, and this is a copy of its run. To go on, run the program again with the same log.';

const following = new Map<string, Promise<boolean>>();

export function isProgramRun(id: string): boolean {
  return ignoringErrors(() => localStorage.getItem(NAME)) === id || following.has(id);
}

export function isFollowed(id: string): boolean {
  return following.has(id);
}

/** Begins to follow the run of the program that serves this page, and gives its id. */
export async function openProgramRun(): Promise<string> {
  const id = String(await askProgram('run', {}));
  ignoringErrors(() => localStorage.setItem(NAME, id));
  await followProgram(id);
  return id;
}

/** Resolves once the run is stored and followed, or with false if its program has ended. */
export function followProgram(id: string): Promise<boolean> {
  const known = following.get(id);
  if (known) return known;
  const begun = begin(id);
  following.set(id, begun);
  begun.catch(() => following.delete(id));
  return begun;
}

/** The program has its own model, so the page's connections and their keys stay here. */
export async function performInProgram(id: string, request: RunRequest): Promise<void> {
  const seq = await askProgram('perform', {
    id,
    request: { ...request, connection: undefined, taskConnection: undefined },
  });
  // The caller goes on to read the state, so the page must have the events that the request caused.
  while (isFollowed(id) && (stateOf(id)?.seq ?? Infinity) < Number(seq))
    await new Promise((resolve) => setTimeout(resolve, 50));
}

export async function obeyInProgram(id: string, order: Order): Promise<void> {
  if (order.type === 'steer') await performInProgram(id, order);
  else await askProgram(order.type, { id, ...order });
}

function askProgram(route: string, body: object, signal?: AbortSignal): Promise<unknown> {
  return askServer({ origin: location.origin, token: serveToken(), whenGone: ENDED }, route, body, signal);
}

async function eventsFrom(body: object, signal?: AbortSignal): Promise<readonly RunEvent[]> {
  const events = await askProgram('events', body, signal);
  return isList(events) ? (events as readonly RunEvent[]) : [];
}

async function begin(id: string): Promise<boolean> {
  const first = await eventsFrom({ id, after: -1 }).catch(() => null);
  if (!first) {
    forget(id);
    return false;
  }
  const replaced = await setAsideIfChanged(id);
  const unlock = await takeRun(id);
  let seq = (await readEvents(id)).length - 1;
  if (seq < 0) {
    await browserLog().append(first);
    seq = first.length - 1;
  }
  await restoreRun(id);
  const { liveRun, release } = holdLiveRun(id);
  const yielded = new AbortController();
  const stopListening = onSignal((signal) => {
    if (signal.type === 'yield' && signal.id === id) yielded.abort();
  });
  const stopObeying = takeOrders(id, (order) => obeyInProgram(id, order));
  if (replaced) await liveRun.reset();
  await liveRun.attach(true);
  updateSession(id, { inProgram: true });

  async function copy(): Promise<never> {
    for (;;) {
      const events = await eventsFrom({ id, after: seq, stored: true }, yielded.signal);
      await browserLog({ id }).append(events);
      seq += events.length;
      liveRun.receive(events);
      announce({ type: 'grew', id });
      const state = stateOf(id);
      if (state) await saveSummary(id, summaryOf(state));
    }
  }
  void copy().catch(async (error: unknown) => {
    stopListening();
    stopObeying();
    unlock();
    // A reload also breaks off the request, so only the next attempt to follow shows that the program has ended.
    following.delete(id);
    updateSession(id, { inProgram: false, notice: yielded.signal.aborted ? null : messageOf(error) });
    await liveRun.detach().finally(release);
  });
  return true;
}

function forget(id: string): void {
  following.delete(id);
  ignoringErrors(() => localStorage.getItem(NAME) === id && localStorage.removeItem(NAME));
}

/** A copy that was steered after its program had ended has gone its own way. It is kept as another run. */
async function setAsideIfChanged(id: string): Promise<boolean> {
  const last = (await readEvents(id)).at(-1);
  if (!last) return false;
  const [original] = await eventsFrom({ id, after: last.seq - 1 });
  if (original && canonicalKey(original as Json) === canonicalKey(last as Json)) return false;
  await inWorker((engine) => engine.duplicate(id));
  await deleteRun(id);
  await emptyBin([id]);
  return true;
}
