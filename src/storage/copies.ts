import { newId } from '../base/id';
import { canonicalKey } from '../base/json';
import { parseJson } from '../base/parse-json';
import { sharedLog } from '../formats/log/share';
import type { RunEvent } from '../searches/events';
import { fold } from '../searches/fold';
import { forkOf } from '../searches/fork';
import { browserLog, readEvents } from './browser-log';
import { findRun, restoreRun, saveSummary } from './runs';
import { summaryOf } from './summary';
import { announce, drivenRuns } from './tabs';

/** A new run with all the results of this one, which can go on in its own way. */
export async function duplicateRun(id: string): Promise<string> {
  return storeCopy(await readEvents(id), `${(await findRun(id))?.name ?? 'Run'} (copy)`);
}

/** A new run that begins where one of this run's generations ended. */
export async function forkRun(id: string, generation: number): Promise<string> {
  return storeCopy(
    forkOf(await readEvents(id), generation, Date.now()),
    `${(await findRun(id))?.name ?? 'Run'} (from generation ${generation})`,
  );
}

/**
 * Takes in the events of a log file, and resolves with the run's id. A log that has been away and grown
 * continues the run that it came from. One that has gone another way becomes a copy, so that neither is lost.
 */
export async function adoptRun(events: readonly RunEvent[]): Promise<string> {
  const [first] = events;
  if (first?.type !== 'run-created') throw new Error('The log has no run in it.');
  const { id } = first;
  // The id goes into the run's URL.
  if (!/^[\w-]{1,64}$/.test(id)) return storeCopy(events, first.problem.name);
  const record = await findRun(id);
  if (!record) {
    await browserLog().append(events);
    return id;
  }
  // An export has lost this machine's paths, so the two are compared as exports.
  const stored = sharedLog(await readEvents(id));
  const inFile = sharedLog(events);
  const shared = Math.min(stored.length, events.length);
  const agree = stored
    .slice(0, shared)
    .every((event, seq) => fingerprint(event) === fingerprint(inFile[seq]));
  const grown = events.length > shared;
  if (!agree || (grown && (await drivenRuns()).has(id)))
    return storeCopy(events, `${record.name} (from a file)`);
  if (grown) {
    await browserLog({ id }).append(events.slice(shared));
    await saveSummary(id, summaryOf(fold(events)));
    announce({ type: 'grew', id });
  }
  await restoreRun(id);
  return id;
}

function fingerprint(event: RunEvent | undefined): string {
  const text = JSON.stringify(event ?? null);
  return canonicalKey(parseJson(text) ?? text);
}

async function storeCopy(events: readonly RunEvent[], name: string): Promise<string> {
  const id = newId();
  await browserLog({ name }).append(
    events.map((event) => (event.type === 'run-created' ? { ...event, id } : event)),
  );
  return id;
}
