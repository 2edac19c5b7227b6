import {
  closeSync,
  ftruncateSync,
  lstatSync,
  openSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, resolve } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { codeOf, ignoringErrors } from '../base/errors';

/** With these, a file may be writable although it can't be replaced: its folder is closed, or it is a mount. */
const NOT_REPLACEABLE = ['EACCES', 'EPERM', 'EROFS', 'EBUSY', 'ENAMETOOLONG'];
/** These names stand for a stream that is already open, which may lead to a file that the shell appends to. */
const OPEN_STREAM = /^\/(?:dev\/(?:std(?:out|err)$|fd\/)|proc\/)/;

// Node ignores this signal, so that a file over the size limit is an error. write-file-atomic would undo that.
process.on('SIGXFSZ', () => undefined);

/**
 * Writes a whole file, so that a failure leaves the old content in place. The file keeps its mode, and a symbolic
 * link is followed. A pipe or a device is written to directly. `newMode` is for a file that is not there yet.
 */
export function writeWholeFile(path: string, content: string | Uint8Array, newMode?: number): void {
  const old = statSync(path, { throwIfNoEntry: false });
  if (OPEN_STREAM.test(resolve(path)) || (old && !old.isFile())) {
    writeFileSync(path, content, { flag: 'a' });
  } else if (old && old.nlink > 1) {
    overwrite(path, content);
  } else {
    try {
      // The library's own write ignores a short count, so a full disk would leave half a file and no error.
      writeFileAtomic.sync(linkTarget(path), '', {
        mode: old?.mode ?? newMode,
        tmpfileCreated: (temporary) => writeFileSync(temporary, content),
      });
    } catch (error) {
      if (!NOT_REPLACEABLE.includes(codeOf(error))) throw error;
      if (old) overwrite(path, content);
      else writeFileSync(path, content, { mode: newMode });
    }
  }
}

/** Where a path leads, also through a link to a file that is not there yet. */
function linkTarget(path: string): string {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  return linkTarget(resolve(realpathSync(dirname(path)), readlinkSync(path)));
}

/** Writes over a file that has other names or can't be replaced. Its old room is kept, so a failure can be undone. */
function overwrite(path: string, content: string | Uint8Array): void {
  const writeOver = (bytes: Uint8Array): void => {
    const file = openSync(path, 'r+');
    try {
      writeFileSync(file, bytes);
      ftruncateSync(file, bytes.length);
    } finally {
      closeSync(file);
    }
  };
  const old = readFileSync(path);
  try {
    writeOver(Buffer.from(content));
  } catch (error) {
    ignoringErrors(() => writeOver(old));
    throw error;
  }
}
