import { lstatSync, writeFileSync } from 'node:fs';
import writeFileAtomic from 'write-file-atomic';

/** With these, a file may be writable although it can't be replaced: its folder is closed, or it is a mount. */
const NOT_REPLACEABLE = ['EACCES', 'EPERM', 'EROFS', 'EBUSY', 'ENAMETOOLONG'];

// Node ignores this signal, so that a file over the size limit is an error. write-file-atomic would undo that.
process.on('SIGXFSZ', () => undefined);

/**
 * Writes a whole file, so that a failure leaves the old content in place. A link, a pipe or a device such as
 * `/dev/stdout` is written to directly, because replacing it would cut it off from what it stands for.
 */
export function writeWholeFile(path: string, content: string | Uint8Array): void {
  const old = lstatSync(path, { throwIfNoEntry: false });
  if (old && (!old.isFile() || old.nlink > 1)) {
    writeFileSync(path, content);
    return;
  }
  try {
    // The library's own write ignores a short count, so a full disk would leave half a file and no error.
    writeFileAtomic.sync(path, '', { tmpfileCreated: (temporary) => writeFileSync(temporary, content) });
  } catch (error) {
    if (!NOT_REPLACEABLE.includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
    writeFileSync(path, content);
  }
}
