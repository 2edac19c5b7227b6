import { RunStop } from '../run/limits/stop';
import type { LoggedEvent } from '../run/log/event-table';
import type { Journal } from '../run/log/journal';

const LONGEST_TIMER_MS = 0x7fffffff;

/** Aborts when the run's time is spent, and throws if it is already. Gives the function that ends the watch. */
export function enforceTimeLimit<Own extends LoggedEvent>(
  journal: Journal<Own>,
  controller: AbortController,
): (() => void) | undefined {
  const { state } = journal;
  const { maxSeconds } = state.settings;
  if (maxSeconds === null) return undefined;
  const stop = new RunStop('time', `The time limit of ${maxSeconds} s is spent.`);
  const left = (): number => maxSeconds * 1000 - state.elapsedMs;
  if (left() <= 0) throw stop;
  const timer = left() <= LONGEST_TIMER_MS ? setTimeout(() => controller.abort(stop), left()) : undefined;
  // A timer can't fire while the search computes without waiting, so the limit is also checked at each event.
  const leave = journal.on('*', () => {
    if (left() <= 0) controller.abort(stop);
  });
  return () => {
    clearTimeout(timer);
    leave();
  };
}
