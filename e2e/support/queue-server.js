import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** Where a server goes that is installed without root. */
export const OWN_FOLDER = fileURLToPath(new URL('../../.cache/valkey', import.meta.url));

/** Valkey's or Redis's server program. Undefined if there is none. */
export function findQueueServer() {
  return [...(process.env.PATH ?? '').split(delimiter), join(OWN_FOLDER, 'bin')]
    .flatMap((folder) => ['valkey-server', 'redis-server'].map((name) => join(folder, name)))
    .find((path) => existsSync(path));
}
