import { once } from 'node:events';
import { constants } from 'node:fs';
import { open, type FileHandle } from 'node:fs/promises';
import { createServer } from 'node:net';

/** Another process holds the file. */
export class FileInUse extends Error {}

export interface LockedFile {
  readonly handle: FileHandle;
  release(): Promise<void>;
}

/** Names that belong to one process at a time, and are not files. */
const NAME_SPACES: Partial<Record<NodeJS.Platform, string>> = {
  linux: '\0',
  android: '\0',
  win32: '\\\\?\\pipe\\',
};

/** On macOS and the BSDs, `open` takes a lock itself. Node passes the flag on, but does not name it. */
const O_EXLOCK = 0x20;

/**
 * Opens a file for this process alone. The system holds the lock and drops it when the process ends in
 * any way, so no lock is ever stale, and no process id has to be trusted. It is on the file and not on
 * its path, which covers links and renames.
 */
export async function openLocked(path: string, flags: number): Promise<LockedFile> {
  const space = NAME_SPACES[process.platform];
  const locking = space === undefined ? O_EXLOCK | constants.O_NONBLOCK : 0;
  const handle = await open(path, flags | locking).catch(refuseOn('EAGAIN'));
  if (space === undefined) return { handle, release: () => handle.close() };

  const claim = createServer((visitor) => visitor.destroy()).unref();
  try {
    const { dev, ino } = await handle.stat({ bigint: true });
    // Versions of Node pad a shorter name in different ways, and would not see each other's locks.
    const name = `${space}paretoscope-log-${dev}-${ino}-`.padEnd(108, '0');
    await once(claim.listen(name), 'listening').catch(refuseOn('EADDRINUSE'));
  } catch (error) {
    await handle.close();
    throw error;
  }
  return {
    handle,
    async release() {
      await once(claim.close(), 'close');
      await handle.close();
    },
  };
}

function refuseOn(code: string): (error: unknown) => never {
  return (error) => {
    if ((error as NodeJS.ErrnoException).code !== code) throw error;
    throw new FileInUse('another process is writing to it', { cause: error });
  };
}
