import { ignoringErrors } from '../base/errors';
import { upgradedLog } from '../formats/log/records';
import type { Log } from '../run/log/journal';
import { FORMAT_VERSION } from '../run/log/versions';
import { mustSync, type RunEvent } from '../searches/events';
import { fold } from '../searches/fold';
import { database, eventsAfter } from './database';
import { summaryOf } from './summary';
import { announce } from './tabs';

const EVENTS_A_RECORD = 2000;

/** A run's log in IndexedDB. A log's first event also enters the run in the library, under `name` if one is given. */
export function browserLog(known: { readonly id?: string; readonly name?: string } = {}): Log<RunEvent> {
  let { id } = known;
  return {
    async append(events) {
      const [first] = events;
      if (first?.type === 'run-created') id = first.id;
      if (!first || id === undefined) return;
      try {
        await store(id, first, events, known.name);
      } catch (error) {
        const full = error instanceof DOMException && error.name === 'QuotaExceededError';
        throw full ? new Error("the browser's storage is full.", { cause: error }) : error;
      }
    },
  };
}

async function store(
  id: string,
  first: RunEvent,
  events: readonly RunEvent[],
  name: string | undefined,
): Promise<void> {
  const summary = first.type === 'run-created' ? summaryOf(fold(events)) : null;
  // Any write outlives the tab. One that must also outlive a power cut waits for the disk.
  const durability = events.some(mustSync) ? 'strict' : 'relaxed';
  const transaction = (await database()).transaction(['runs', 'events'], 'readwrite', { durability });
  const done = transaction.done.then(
    () => null,
    (error: unknown) => error,
  );
  try {
    const log = transaction.objectStore('events');
    const writes: Promise<unknown>[] = [];
    const [before, beyond] = await Promise.all([
      log.count([id, first.seq - 1]),
      log.getKey(eventsAfter(id, first.seq - 1)),
    ]);
    if (beyond || (first.seq > 0 && before === 0))
      throw new Error('it was changed or removed from outside this tab.');
    for (let start = 0; start < events.length; start += EVENTS_A_RECORD) {
      const chunk = events.slice(start, start + EVENTS_A_RECORD);
      writes.push(log.add(JSON.stringify(chunk), [id, first.seq + start + chunk.length - 1]));
    }
    if (summary) {
      const record = { id, name: name ?? summary.problem, createdAt: Date.now(), deletedAt: null, summary };
      writes.push(transaction.objectStore('runs').add(record));
    }
    await Promise.all(writes);
  } catch (error) {
    // The failure may have ended the transaction already.
    ignoringErrors(() => transaction.abort());
    throw transaction.error ?? error;
  }
  if (await done) throw transaction.error ?? new Error('the browser gave up the write.');
  if (summary) announce({ type: 'runs-changed' });
}

/** The run's events after number `seq`, or all of them, in today's format. What is stored stays as it was written. */
export async function readEvents(id: string, seq = -1): Promise<RunEvent[]> {
  const chunks = await (await database()).getAll('events', eventsAfter(id, seq));
  const records = chunks
    .flatMap((chunk) => JSON.parse(chunk) as RunEvent[])
    .filter((record) => record.seq > seq);
  if (records.every(({ format }) => format === FORMAT_VERSION)) return records;
  // An upgrade may need the state before its event, so it begins at the start of the log.
  return seq < 0 ? upgradedLog(records) : (await readEvents(id)).slice(seq + 1);
}

export async function isStored(id: string, seq: number): Promise<boolean> {
  return (await (await database()).getKey('events', eventsAfter(id, seq - 1))) !== undefined;
}
