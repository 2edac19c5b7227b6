import { isRecord } from '../base/json';
import type { Stop } from '../run/limits/stop';

/**
 * What tabs and workers tell each other. `runs-changed`: the list of runs changed. `grew`: a run has new events in
 * the database. `yield`: whoever drives the run is asked to pause it and let go.
 */
export type Signal =
  { readonly type: 'runs-changed' } | { readonly type: 'grew' | 'yield'; readonly id: string };

const CHANNEL = 'paretoscope';
const sender = new BroadcastChannel(CHANNEL);

export function announce(signal: Signal): void {
  sender.postMessage(signal);
}

/** Hears this tab's own signals too. Gives the function that ends it. */
export function onSignal(listener: (signal: Signal) => void): () => void {
  const receiver = new BroadcastChannel(CHANNEL);
  receiver.addEventListener('message', ({ data }: MessageEvent<unknown>) => {
    if (!isRecord(data)) return;
    const { type, id } = data;
    if (type === 'runs-changed') listener({ type });
    else if ((type === 'grew' || type === 'yield') && typeof id === 'string') listener({ type, id });
  });
  return () => receiver.close();
}

// The browser drops a lock when its worker or tab dies, so a lock says truly whether a run is being driven.
// A page on plain HTTP beyond localhost has no locks. There the log's own check still keeps a second writer out.
const locks = 'locks' in navigator ? navigator.locks : null;
const PREFIX = 'paretoscope.run.';
const UNSAVED_PREFIX = 'paretoscope.unsaved.';
const HANDOVER_MS = 20_000;

/** Makes this the run's one driver, asking any other to let go. Gives the function that ends it. */
export async function takeRun(id: string): Promise<() => void> {
  if (!locks) return () => undefined;
  if ((await drivenRuns()).has(id)) announce({ type: 'yield', id });
  return new Promise((taken, refused) => {
    const hold = (): Promise<void> => new Promise((release) => taken(release));
    locks.request(PREFIX + id, { signal: AbortSignal.timeout(HANDOVER_MS) }, hold).catch(() => {
      refused(
        new Error(
          'Another tab holds this run and does not let go. It may have results that it could not save.',
        ),
      );
    });
  });
}

let lastTurn: Promise<unknown> = Promise.resolve();

/** Carries out an order after all that any tab gave to the run before, since the browser grants a lock in turn. */
export function afterEarlierOrders(id: string, carryOut: () => Promise<void>): Promise<void> {
  if (locks) return locks.request(`paretoscope.orders.${id}`, carryOut);
  const turn = lastTurn.then(carryOut);
  lastTurn = turn.catch(() => undefined);
  return turn;
}

export function drivenRuns(): Promise<Set<string>> {
  return runsLockedAs(PREFIX);
}

/** The stop of an unsaved run, as it is known to those who only read the database. */
export const UNSAVED: Stop = {
  status: 'paused',
  reason: 'storage',
  message: 'The run could not be saved. Its latest results are only in the tab that ran it.',
};

/** The runs whose driver has stopped with events that it could not store, so that the log can't tell of the stop. */
export function unsavedRuns(): Promise<Set<string>> {
  return runsLockedAs(UNSAVED_PREFIX);
}

/** Lists the run among the unsaved ones. Gives the function that ends that. */
export async function markUnsaved(id: string): Promise<() => void> {
  if (!locks) return () => undefined;
  return new Promise(
    (held) => void locks.request(UNSAVED_PREFIX + id, () => new Promise<void>((release) => held(release))),
  );
}

async function runsLockedAs(prefix: string): Promise<Set<string>> {
  const held = (await locks?.query())?.held ?? [];
  return new Set(
    held.flatMap(({ name, mode }) =>
      mode === 'exclusive' && name?.startsWith(prefix) ? name.slice(prefix.length) : [],
    ),
  );
}

/** Resolves when the run's driver has let go or died. Without locks, never. */
export function whenReleased(id: string): Promise<unknown> {
  return locks?.request(PREFIX + id, { mode: 'shared' }, () => undefined) ?? new Promise(() => undefined);
}
