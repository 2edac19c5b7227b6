import { lstat, mkdir, realpath, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { quote } from '../../../base/wording';
import { partsOf } from '../../../problem/evaluators/command';
import { isInside } from './copy';

/** Writes a file over the copy, whose real path is given. Throws if it would land anywhere else. */
export async function overlay(
  copy: string,
  path: string,
  text: string,
  namedBy = 'evaluator.files',
): Promise<void> {
  let target = copy;
  for (const part of partsOf(path)) {
    target = join(target, part);
    const linked = (await lstat(target).catch(() => null))?.isSymbolicLink();
    // A link to nothing has no real path, and writing to it would make its target.
    if (linked) target = await realpath(target).catch(() => dirname(copy));
    if (!isInside(copy, target)) {
      throw new Error(
        `${namedBy} names ${quote(path)}, which leaves the copy through the symbolic link ${quote(part)}`,
      );
    }
  }
  const old = await lstat(target).catch(() => null);
  if (old?.isDirectory()) throw new Error(`${namedBy} names ${quote(path)}, which is a folder`);
  await mkdir(dirname(target), { recursive: true });
  // The old one may be read-only.
  await rm(target, { force: true });
  await writeFile(target, text, { mode: old?.mode ?? (text.startsWith('#!') ? 0o755 : 0o644), flag: 'wx' });
}
