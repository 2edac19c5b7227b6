import { findRun } from '../../storage/runs';
import { afterEarlierOrders } from '../../storage/tabs';
import type { Order, RunRequest } from '../../worker/api';
import { passOrder } from '../../worker/orders';
import type { LiveRun } from './live-run';
import { holdLiveRun } from './open-runs';
import { followProgram, isProgramRun, obeyInProgram, performInProgram } from './program-run';
import { showError, stateOf, updateSession } from './store';
import { obeyInWorker, performInWorker, whenIdle } from './workers';

const IN_THE_BIN = 'A run in the bin takes no orders. Restore it first.';

/** The last order that this tab gave to each run, until it is carried out. */
const latest = new Map<string, { readonly key: string; readonly done: Promise<boolean> }>();

// An order that still waits for its turn would be lost with the page.
addEventListener('beforeunload', (event) => {
  if (latest.size > 0) event.preventDefault();
});

/**
 * Carries out an order in its turn, and resolves with whether that succeeded. A refusal shows as the session's error.
 * An order that equals this tab's last one, and comes while that still waits, is a second click and counts as the same.
 */
export function inTurn(
  id: string,
  order: object,
  carryOut: (liveRun: LiveRun) => Promise<unknown>,
): Promise<boolean> {
  const key = JSON.stringify(order);
  const earlier = latest.get(id);
  if (earlier?.key === key) return earlier.done;
  const { liveRun, release } = holdLiveRun(id);
  updateSession(id, { error: null });
  const turn = async (): Promise<void> => {
    if ((await findRun(id))?.deletedAt) throw new Error(IN_THE_BIN);
    await liveRun.refresh();
    await carryOut(liveRun);
  };
  const done = afterEarlierOrders(id, turn)
    .then(
      () => true,
      (error: unknown) => {
        showError(id, error);
        return false;
      },
    )
    .finally(() => {
      if (latest.get(id)?.done === done) latest.delete(id);
      release();
    });
  latest.set(id, { key, done });
  return done;
}

/** Hands an order to whatever drives the run: its program, this tab's worker or another tab. False if nothing does. */
export async function deliver(liveRun: LiveRun, order: Order): Promise<boolean> {
  const { id } = liveRun;
  if (await goesOnInProgram(id)) return obeyInProgram(id, order).then(() => true);
  const taken = await (liveRun.drivenElsewhere ? passOrder(id, order) : obeyInWorker(id, order));
  await liveRun.refresh();
  return taken;
}

/** Performs a request on a run at rest, and resolves when the run is at rest again. */
export async function perform(id: string, request: RunRequest): Promise<void> {
  if (await goesOnInProgram(id)) return performInProgram(id, request);
  // The page shows a stop a moment before its worker has ended.
  await whenIdle(id);
  await performInWorker(id, request);
}

/** Performs a request, and resolves as soon as the run is going, so that the next order can reach it. */
export async function setGoing(
  liveRun: LiveRun,
  request: RunRequest,
): Promise<{ readonly atRest: Promise<void> }> {
  const started = liveRun.nextStart();
  const performed = perform(liveRun.id, request);
  await Promise.race([started, performed]);
  return { atRest: performed.catch((error: unknown) => showError(liveRun.id, error)) };
}

export function isGoing(id: string): boolean {
  return stateOf(id)?.status === 'running';
}

async function goesOnInProgram(id: string): Promise<boolean> {
  return isProgramRun(id) && followProgram(id);
}
