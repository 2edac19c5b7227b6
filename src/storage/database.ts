import { openDB, type DBSchema, type IDBPDatabase } from 'idb';
import type { RunSummary } from './summary';

/** A run's entry in the library. The run itself is its events. */
export interface RunRecord {
  readonly id: string;
  readonly name: string;
  readonly createdAt: number;
  /** Set while the run is in the bin. */
  readonly deletedAt: number | null;
  /** A cache of the log, which may lag a moment behind it. */
  readonly summary: RunSummary;
}

/** A problem that the user wrote or opened, as its text. */
export interface ProblemRecord {
  readonly id: string;
  /** A cache of the name in the text. */
  readonly name: string;
  readonly text: string;
  /** The file that it came from. */
  readonly fileName: string | null;
  /** Files that were opened with it, by name, for `evaluator.file`. */
  readonly companions: Readonly<Record<string, string>>;
  /** The same for a prompt problem's rows, as bytes, since the problem may name their encoding. */
  readonly tables?: Readonly<Record<string, Uint8Array>>;
  readonly updatedAt: number;
}

interface Schema extends DBSchema {
  problems: { key: string; value: ProblemRecord };
  runs: { key: string; value: RunRecord };
  /** A JSON list of consecutive events, under the run's id and the number of the last. */
  events: { key: [string, number]; value: string };
}

export type Database = IDBPDatabase<Schema>;

const VERSION = 2;
let opening: Promise<Database> | null = null;

export function database(): Promise<Database> {
  return (opening ??= open().catch((error: unknown) => {
    opening = null;
    const newer = error instanceof DOMException && error.name === 'VersionError';
    const message = newer
      ? 'The runs in this browser were stored by a newer version of Paretoscope. They are untouched, and open in that version.'
      : `The browser's storage can't be opened, so no run could be kept. Allow this site to store data. (${String(error)})`;
    throw new Error(message, { cause: error });
  }));
}

async function open(): Promise<Database> {
  const connection = await openDB<Schema>('paretoscope', VERSION, {
    upgrade(older, from) {
      if (from < 1) {
        older.createObjectStore('runs', { keyPath: 'id' });
        older.createObjectStore('events');
      }
      if (from < 2) older.createObjectStore('problems', { keyPath: 'id' });
    },
    // A newer version, in another tab, waits to upgrade the database.
    blocking() {
      connection.close();
      opening = null;
    },
    terminated() {
      opening = null;
    },
  });
  return connection;
}

/** The keys of a run's events after number `seq`. */
export function eventsAfter(id: string, seq: number): IDBKeyRange {
  return IDBKeyRange.bound([id, seq + 1], [id, Infinity]);
}
