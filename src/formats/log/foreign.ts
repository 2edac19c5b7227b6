import type { RunEvent } from '../../searches/events';
import { looksLikeGepa, readGepa } from '../prompt/gepa';
import { looksLikeLog } from './read';

/** The files of other tools that hold a whole run, for a help text. */
export const FOREIGN_RUNS = "GEPA's result";

/** Whether the file is the result of another tool that holds a whole run. */
export function isForeignRun(bytes: Uint8Array): boolean {
  return !looksLikeLog(bytes) && looksLikeGepa(bytes);
}

/** The events of another tool's run, or null if the file is none. Throws a `TableError` if it is a faulty one. */
export function readForeignRun(bytes: Uint8Array, source: string, time: number): RunEvent[] | null {
  return isForeignRun(bytes) ? readGepa(bytes, source, time) : null;
}
