import ignore, { type Ignore } from 'ignore';
import { constants, type Dirent } from 'node:fs';
import { copyFile, mkdir, readdir, readFile, readlink, stat, symlink, utimes } from 'node:fs/promises';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { decodeText } from '../../../base/encoding';
import { codeOf } from '../../../base/errors';
import { inMegabytes } from '../../../base/limits';
import { counted } from '../../../base/wording';
import { partsOf } from '../../../problem/evaluators/command';
import { isArtifacts } from './artifacts';

const IGNORE_FILES = ['.gitignore', '.paretoscopeignore'];
/** Past these, the directory is most likely a home folder, or holds data that should be linked. */
const MOST = { entries: 100_000, bytes: 2048 * 1024 * 1024 };

export interface CopySource {
  /** Its real path. */
  readonly directory: string;
  readonly link: readonly string[];
  /** Real paths of our own files and folders, which may lie in it. */
  readonly excluded: readonly string[];
}

/** The rules of one folder, and its path from the directory. */
type Rules = readonly [prefix: string, rules: Ignore];

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** The files, links and folders that a copy gets, each folder before what it holds. `skips` is asked for each folder. */
export function entriesToCopy(
  source: CopySource,
  signal: AbortSignal,
  skips: (folder: string) => boolean,
): AsyncIterable<{ path: string; entry: Dirent }> {
  const linked = linkedPaths(source);

  async function* entriesIn(prefix: string, inherited: readonly Rules[]): ReturnType<typeof entriesToCopy> {
    const entries = await readdir(join(source.directory, prefix), { withFileTypes: true });
    const rules: Rules[] = [...inherited, [prefix, await rulesIn(join(source.directory, prefix), entries)]];
    for (const entry of entries) {
      signal.throwIfAborted();
      const path = prefix + entry.name;
      const from = join(source.directory, path);
      if (entry.name === '.git' || linked.includes(path) || source.excluded.includes(from)) continue;
      if (isIgnored(entry.isDirectory() ? `${path}/` : path, rules)) continue;
      if (entry.isDirectory() && skips(from)) continue;
      yield { path, entry };
      if (entry.isDirectory()) yield* entriesIn(`${path}/`, rules);
    }
  }
  return entriesIn('', []);
}

function linkedPaths({ link }: CopySource): string[] {
  return link.map((path) => partsOf(path).join('/'));
}

/** Makes `copy` a copy of the directory that shares no writable file with it, apart from the links asked for. */
export async function copyDirectory(source: CopySource, copy: string, signal: AbortSignal): Promise<void> {
  const linked = linkedPaths(source);
  const copied = { entries: 0, bytes: 0 };

  async function copyEntry(entry: Dirent, from: string, to: string): Promise<void> {
    if (entry.isSymbolicLink()) {
      const target = resolve(dirname(from), await readlink(from));
      await symlink(isInside(source.directory, target) ? relative(dirname(from), target) || '.' : target, to);
    } else if (entry.isFile()) {
      const { size, atimeMs, mtimeMs } = await stat(from);
      copied.bytes += size;
      if (copied.bytes > MOST.bytes || copied.entries > MOST.entries) throw new Error(TOO_MUCH);
      await copyFile(from, to, constants.COPYFILE_FICLONE);
      // Build tools use these times to decide what to rebuild.
      await utimes(to, atimeMs / 1000, mtimeMs / 1000);
    }
  }

  await mkdir(copy, { recursive: true });
  for await (const { path, entry } of entriesToCopy(source, signal, isArtifacts)) {
    copied.entries += 1;
    if (entry.isDirectory()) await mkdir(join(copy, path), { recursive: true });
    // An editor's temporary file may vanish while the copy is made.
    else await copyEntry(entry, join(source.directory, path), join(copy, path)).catch(ignoring('ENOENT'));
  }
  for (const path of linked.filter((one) => !linked.some((other) => one.startsWith(`${other}/`)))) {
    const from = join(source.directory, path);
    await stat(from).catch(() =>
      Promise.reject(new Error(`evaluator.link names ${path}, which is not there`)),
    );
    await mkdir(dirname(join(copy, path)), { recursive: true });
    await symlink(from, join(copy, path), 'junction').catch(ignoring('EEXIST'));
  }
}

const TOO_MUCH = `it holds more than the limit of ${counted(MOST.entries, 'file')} or ${inMegabytes(MOST.bytes)}. Name a smaller evaluator.directory, list big folders under evaluator.link, or leave them out in .paretoscopeignore`;

async function rulesIn(folder: string, entries: readonly Dirent[]): Promise<Ignore> {
  const rules = ignore({ ignoreCase: false, allowRelativePaths: true });
  for (const file of IGNORE_FILES.filter((name) => entries.some((entry) => entry.name === name))) {
    rules.add(decodeText(await readFile(join(folder, file))));
  }
  return rules;
}

/** As in Git, the nearest folder with a matching rule decides. */
function isIgnored(path: string, rules: readonly Rules[]): boolean {
  const matches = rules.map(([prefix, own]) => own.test(path.slice(prefix.length)));
  return matches.findLast(({ ignored, unignored }) => ignored || unignored)?.ignored ?? false;
}

function ignoring(code: string): (error: unknown) => void {
  return (error) => {
    if (codeOf(error) !== code) throw error;
  };
}
