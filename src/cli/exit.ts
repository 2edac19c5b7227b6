import { isCeiling, type Stop } from '../run/stop';

export const EXIT = { done: 0, stopped: 1, badInput: 2 } as const;

/** A flag or a file that the user must mend. */
export class BadInput extends Error {}

export function exitCodeFor({ status, reason }: Stop): number {
  return status === 'completed' || isCeiling(reason) ? EXIT.done : EXIT.stopped;
}
