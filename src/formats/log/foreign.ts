import type { RunEvent } from '../../searches/events';
import { eventsOfGepa, looksLikeGepa, readGepa } from '../prompt/gepa';
import {
  isNamedAsInGepaFolder,
  partOfGepaFolder,
  resultInGepaFolder,
  type NamedFile,
} from '../prompt/gepa-folder';
import { looksLikeLog } from './read';

export type { NamedFile };

/** The files of other tools that hold a whole run, for a help text. */
export const FOREIGN_RUNS = "GEPA's result or folder";

/** Whether a file of this name is worth reading, to see if it belongs to another tool's run. */
export function mayBeForeign(name: string): boolean {
  return /\.json$/i.test(name) || isNamedAsInGepaFolder(name);
}

/** Whether the file holds a whole run of another tool. */
export function isForeignRun({ bytes }: NamedFile): boolean {
  return !looksLikeLog(bytes) && looksLikeGepa(bytes);
}

/** Whether the file holds another tool's run or a part of it, whose other parts lie in the same folder. */
export function isForeign(file: NamedFile): boolean {
  return isForeignRun(file) || partOfGepaFolder(file) !== undefined;
}

/** The events of another tool's run, or null if the files hold none. Throws a `TableError` if it is a faulty one. */
export function readForeignRun(
  files: readonly NamedFile[],
  time: number,
): { events: RunEvent[]; notes: string[] } | null {
  const whole = files.find(isForeignRun);
  if (whole) return { events: readGepa(whole.bytes, whole.name, time), notes: [] };
  if (!files.some(partOfGepaFolder)) return null;
  const { result, notes } = resultInGepaFolder(files);
  return { events: eventsOfGepa(result, "GEPA's folder", time), notes };
}
