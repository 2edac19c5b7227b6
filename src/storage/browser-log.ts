import { FORMAT_VERSION, type RunEvent } from '../run/log/events';
import type { Log } from '../run/log/journal';
import { fold } from '../run/state/fold';
import { database, eventsAfter } from './database';
import { summaryOf } from './summary';
import { announce } from './tabs';

const EVENTS_A_RECORD = 2000;
const SLOW_EVALUATION_MS = 500;

/** A run's log in IndexedDB. A log's first event also enters the run in the library, under `name` if one is given. */
export function browserLog(known: { readonly id?: string; readonly name?: string } = {}): Log {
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
  // Any write outlives the tab. Only what is dear waits for the disk, so that it also outlives a power cut.
  const durability = events.some(isDear) ? 'strict' : 'relaxed';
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
    abandon(transaction);
    throw transaction.error ?? error;
  }
  if (await done) throw transaction.error ?? new Error('the browser gave up the write.');
  if (summary) announce({ type: 'library' });
}

function abandon(transaction: { abort(): void }): void {
  try {
    transaction.abort();
  } catch {
    // The failure has already ended it.
  }
}

function isDear(event: RunEvent): boolean {
  return (
    event.type === 'call-finished' ||
    (event.type === 'evaluation-finished' && event.durationMs > SLOW_EVALUATION_MS)
  );
}

/** The run's events after number `seq`, or all of them. They were checked before they were stored. */
export async function readEvents(id: string, seq = -1): Promise<RunEvent[]> {
  const chunks = await (await database()).getAll('events', eventsAfter(id, seq));
  const events = chunks
    .flatMap((chunk) => JSON.parse(chunk) as RunEvent[])
    .filter((event) => event.seq > seq);
  const [first] = events;
  if (first?.type === 'run-created' && first.format > FORMAT_VERSION) {
    throw new Error(
      `This run is in format version ${first.format}, from a newer Paretoscope. It is untouched, and opens there.`,
    );
  }
  return events;
}

export async function isStored(id: string, seq: number): Promise<boolean> {
  return (await (await database()).getKey('events', eventsAfter(id, seq - 1))) !== undefined;
}
