import { chmod, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';

/** Never follows a link. What can't be removed stays, since that is no reason to lose a result. */
export async function removeFolder(folder: string): Promise<void> {
  const remove = (): Promise<void> => rm(folder, { recursive: true, force: true, maxRetries: 2 });
  await remove()
    .catch(() => unlock(folder).then(remove))
    .catch(() => undefined);
}

/** Some build tools leave read-only folders. */
async function unlock(folder: string): Promise<void> {
  await chmod(folder, 0o700);
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) await unlock(join(folder, entry.name));
  }
}
