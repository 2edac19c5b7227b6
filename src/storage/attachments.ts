import { openDB, type DBSchema, type IDBPDatabase } from 'idb';

interface Schema extends DBSchema {
  attachments: { key: string; value: unknown };
}

let opening: Promise<IDBPDatabase<Schema>> | undefined;

/** The drafts that are too large for local storage have a database of their own, so that no run waits for one. */
function database(): Promise<IDBPDatabase<Schema>> {
  return (opening ??= openDB<Schema>('paretoscope-drafts', 1, {
    upgrade: (empty) => void empty.createObjectStore('attachments'),
    terminated() {
      opening = undefined;
    },
  }));
}

export async function findAttachment(key: string): Promise<unknown> {
  return (await database()).get('attachments', key);
}

/** Stores a value, or removes it if it is undefined. */
export async function saveAttachment(key: string, value: unknown): Promise<void> {
  const transaction = (await database()).transaction('attachments', 'readwrite');
  const written = value === undefined ? transaction.store.delete(key) : transaction.store.put(value, key);
  // Otherwise a reload that follows at once could come before the commit.
  transaction.commit();
  await Promise.all([written, transaction.done]);
}

export async function attachmentKeys(): Promise<string[]> {
  return (await database()).getAllKeys('attachments');
}
