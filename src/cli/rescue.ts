import { randomUUID } from 'node:crypto';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { counted } from '../base/wording';
import type { RunEvent } from '../searches/events';
import { FileLog } from '../storage/node/file-log';
import { resumeCommand } from './logs';
import { asArgument } from './output/terminal';

/**
 * After a failed write, saves the whole run to another file, or only the unsaved events if there is no room for
 * more. Returns the message for the user.
 */
export async function rescue(log: FileLog, recorded: readonly RunEvent[]): Promise<string> {
  const unsaved = recorded.filter(({ seq }) => seq >= log.saved.length);
  const events = [...log.saved, ...unsaved];
  const name = `${basename(log.path, '.jsonl')}.rescue-${randomUUID().slice(0, 8)}`;
  const paths = (ending: string): string[] =>
    [dirname(log.path), tmpdir()].map((folder) => join(folder, name + ending));
  const lacks = `${log.path} lacks the last ${counted(unsaved.length, 'event')}.`;

  const whole = await saveToFirst(paths('.jsonl'), events);
  if (whole) return `${lacks} The whole run is in a rescue file: ${resumeCommand(whole)}`;
  const tail = await saveToFirst(paths('.tail'), unsaved);
  if (tail)
    return `${lacks} Make room, and add them before you resume: cat ${asArgument(tail)} >> ${asArgument(log.path)}`;
  return `${lacks} No rescue file could be written either, so resuming will do that work again.`;
}

/** Returns the first path to which the events could be written, if any. */
async function saveToFirst(paths: readonly string[], events: readonly RunEvent[]): Promise<string | null> {
  for (const path of paths) {
    try {
      const log = await FileLog.create(path);
      await log.append(events).finally(() => log.close());
      return path;
    } catch {
      // The next one may be on another disk.
    }
  }
  return null;
}
