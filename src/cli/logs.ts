import { counted } from '../base/wording';
import { LOG_BYTES, readLog, type LogReading } from '../formats/log/read';
import type { Problem } from '../problem/schema';
import { memoryLog } from '../run/log/journal';
import type { Settings } from '../run/settings/settings';
import type { RunEvent } from '../searches/events';
import { Run } from '../searches/run';
import { FileInUse } from '../storage/node/file-lock';
import { FileLog, LogExists } from '../storage/node/file-log';
import { BadInput } from './exit';
import { causeOf, isDiskFault } from '../base/errors';
import { readBytes } from './files';
import { asArgument, say } from './output/terminal';

export async function createLog(path: string): Promise<FileLog> {
  try {
    return await FileLog.create(path);
  } catch (error) {
    if (isDiskFault(error)) throw notSaved(path, error);
    const advice =
      error instanceof LogExists ? ` Choose another name, or continue it: ${resumeCommand(path)}` : '';
    throw new BadInput(`${path}: ${causeOf(error)}.${advice}`);
  }
}

/** A new log that begins with these events. */
export async function logWith(path: string, events: readonly RunEvent[]): Promise<FileLog> {
  const log = await createLog(path);
  try {
    await log.append(events);
    return log;
  } catch (error) {
    await log.close();
    throw notSaved(path, error);
  }
}

/** Makes a run, in a new file if a path is given, and closes that file after `use`. */
export async function withNewRun<Result>(
  problem: Problem,
  settings: Settings,
  path: string | undefined,
  use: (run: Run, log: FileLog | undefined) => Promise<Result>,
): Promise<Result> {
  const log = path === undefined ? undefined : await createLog(path);
  try {
    const run = await Run.create(problem, settings, { log: log ?? memoryLog() }).catch((error: unknown) => {
      throw log ? notSaved(log.path, error) : error;
    });
    return await use(run, log);
  } finally {
    await log?.close();
  }
}

/** Opens a log to write to it. */
export async function takeLog(path: string): Promise<LogReading & { readonly log: FileLog }> {
  const { log, ...reading } = await FileLog.open(path).catch((error: unknown) => {
    const advice =
      error instanceof FileInUse ? '. Pause that run first. "paretoscope export" can read it now.' : '';
    throw new BadInput(`${path}: ${causeOf(error)}${advice}`);
  });
  if (!log)
    throw damageRefusal(path, reading, `continue them in a new file: ${resumeCommand(path)} --log NEW`);
  return { ...reading, log };
}

/** Reads a log without its lock, so also while it is being written. */
export function peekAtLog(path: string): LogReading {
  const bytes = readBytes(path, LOG_BYTES);
  try {
    return readLog(bytes);
  } catch (error) {
    throw new BadInput(`${path}: ${causeOf(error)}`);
  }
}

export function damageRefusal(path: string, reading: LogReading, wayOut: string): BadInput {
  const kept = counted(reading.events.length, 'event');
  return new BadInput(
    `${describeDamage(path, reading)}\nThe file is unchanged. To keep the ${kept} before that line, ${wayOut}`,
  );
}

export function warnOfLoss(path: string, reading: LogReading): void {
  if (reading.notice) say(`warning: ${path}: ${reading.notice}`);
  if (reading.damage) say(`warning: ${describeDamage(path, reading)} Only what precedes it is used.`);
}

export function notSaved(path: string, cause: unknown): Error {
  return new Error(`The run could not be saved to ${path}: ${causeOf(cause)}.`, { cause });
}

export function resumeCommand(path: string): string {
  return `paretoscope resume ${asArgument(path)}`;
}

function describeDamage(path: string, { damage }: LogReading): string {
  return `${path}: line ${damage?.line} is damaged. ${damage?.message}`;
}
