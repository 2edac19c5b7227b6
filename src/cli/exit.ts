export const EXIT = { done: 0, stopped: 1, badInput: 2, notMet: 3 } as const;

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** A flag or a file that the user must mend. */
export class BadInput extends Error {}

/** Calls the listener at the first Ctrl-C, so that a second one kills the program. Returns a function that removes it. */
export function onSignal(listener: () => void): () => void {
  for (const signal of SIGNALS) process.once(signal, listener);
  return () => SIGNALS.forEach((signal) => process.off(signal, listener));
}

export function untilSignalled(): Promise<void> {
  return new Promise((resolve) => onSignal(() => resolve()));
}
