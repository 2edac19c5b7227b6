import type { Stats } from 'node:fs';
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
  const { target, old } = await makeRoomFor(copy, path, namedBy);
  // The old one may be read-only.
  await rm(target, { force: true });
  await writeFile(target, text, { mode: old?.mode ?? modeFor(text), flag: 'wx' });
}

/** The mode of a new file. A script can be run. */
export function modeFor(text: string): number {
  return text.startsWith('#!') ? 0o755 : 0o644;
}

/** Makes the folders for a file in the copy, and gives its real path. Throws if that lies anywhere else. */
export async function makeRoomFor(
  copy: string,
  path: string,
  namedBy: string,
): Promise<{ target: string; old: Stats | null }> {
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
  return { target, old };
}
