import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stateFolder } from './state-folder';

/** Remembers an export by its content, so that saving it in a command's directory does not change the set-up. */
export function noteExport(content: string | Uint8Array): void {
  try {
    mkdirSync(stateFolder('exports'), { recursive: true, mode: 0o700 });
    writeFileSync(join(stateFolder('exports'), createHash('sha256').update(content).digest('hex')), '');
  } catch {
    // Without the marker file, the export counts as a new file, and the front is measured again.
  }
}

export function isExport(sha256: string): boolean {
  return existsSync(join(stateFolder('exports'), sha256));
}
