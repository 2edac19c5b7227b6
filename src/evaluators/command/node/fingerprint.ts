import { createHash } from 'node:crypto';
import { createReadStream, fstatSync, type Stats } from 'node:fs';
import { readFile, readlink, stat } from 'node:fs/promises';
import { basename, dirname, join, relative, resolve } from 'node:path';
import pLimit from 'p-limit';
import { parse } from 'yaml';
import { ignoringErrors } from '../../../base/errors';
import { isRecord } from '../../../base/json';
import { LIMITS } from '../../../base/limits';
import { shorten } from '../../../base/wording';
import { commandsOf, partsOf, type CommandSpec } from '../../../problem/evaluators/command';
import { hashOf, type Fingerprint } from '../../../run/setup/fingerprint';
import { hasFilesOfEvaluation } from './artifacts';
import { entriesToCopy, isInside, type CopySource } from './copy';

/** The files take no more parts of a fingerprint than this, which bounds its size in the log. */
const MOST_PARTS = 60;
const LONGEST_NAME = 120;
const FILES_AT_ONCE = 16;
/** A linked file is never copied, so it may be huge. Past this many bytes, only its size counts. */
const LARGEST_LINKED = 64 * 1024 * 1024;
/** The beginning of a run log, or of what `--json` prints. */
const OWN_OUTPUT = /^\{"(?:seq":\d+,"time":|status":"\w+","stopReason":)/;
/** The files beside a log that carry a chat's questions and replies. */
const CHAT_FILE = /\.(?:prompt|reply|follow-up)-\d+\.txt$/;
const PROBLEM_KEYS = ['parameters', 'objectives', 'evaluator'];

/** Whether the content with this SHA-256 is something that Paretoscope exported. */
export type IsExport = (sha256: string) => boolean;

/** Gives the function that takes a command's fingerprint. It reads a file again only if that has been written to. */
export function commandFingerprinter(
  spec: CommandSpec,
  source: CopySource,
  isExport: IsExport = () => false,
  /** The files that each candidate has a version of. */
  codeFiles: readonly string[] = [],
): (signal: AbortSignal) => Promise<Fingerprint> {
  const known = new Map<string, { version: string; hash: string | null }>();
  const templates = Object.keys(spec.files ?? {}).map((path) => partsOf(path).join('/'));

  const named = new Set(
    commandsOf(spec)
      .flat()
      .map((word) => resolve(source.directory, word)),
  );

  /** Null for a file that does not count. */
  async function hashOfFile(file: string, stats: Stats): Promise<string | null> {
    if (stats.size === 0 || isOwnStream(stats) || CHAT_FILE.test(file)) return null;
    const version = [stats.ino, stats.size, stats.mtimeMs, stats.ctimeMs].join();
    if (known.get(file)?.version !== version) {
      const counts = named.has(file) || !(await isProblemFile(file, stats));
      known.set(file, { version, hash: counts ? await contentHash(file) : null });
    }
    const hash = known.get(file)?.hash ?? null;
    return hash && !isExport(hash) ? hash : null;
  }

  async function hashOfLink(file: string): Promise<string | null> {
    const stats = await stat(file);
    if (!stats.isFile()) return 'a folder';
    return stats.size > LARGEST_LINKED ? String(stats.size) : hashOfFile(file, stats);
  }

  async function hashOfSymlink(file: string): Promise<string | null> {
    const target = resolve(dirname(file), await readlink(file));
    return isInside(source.directory, target) ? relative(source.directory, target) : hashOfLink(file);
  }

  return async (signal) => {
    const hashers = new Map<string, (file: string) => Promise<string | null>>();
    for await (const { path, entry } of entriesToCopy(source, signal, isWrittenByRuns)) {
      if (entry.isSymbolicLink()) hashers.set(path, hashOfSymlink);
      if (entry.isFile()) hashers.set(path, async (file) => hashOfFile(file, await stat(file)));
    }
    for (const path of source.link) hashers.set(partsOf(path).join('/'), hashOfLink);
    for (const path of [...templates, ...codeFiles]) hashers.delete(partsOf(path).join('/'));
    const hashed = await pLimit(FILES_AT_ONCE).map([...hashers], async ([path, hasher]) => {
      signal.throwIfAborted();
      // An editor's temporary file may vanish meanwhile, and a link may lead nowhere.
      const hash = await hasher(join(source.directory, path)).catch(() => null);
      return hash === null ? [] : [{ path, hash }];
    });
    return {
      'the command': hashOf(JSON.stringify(commandsOf(spec))),
      ...(templates.length > 0 && { 'a template': hashOf(JSON.stringify(spec.files)) }),
      ...partsFor(hashed.flat(), commandsOf(spec).flat()),
    };
  };
}

/** A problem's file usually lies beside its script. It measures nothing, so revising it is no change of set-up. */
async function isProblemFile(file: string, { size }: Stats): Promise<boolean> {
  if (!/\.(?:ya?ml|json)$/i.test(file) || size > LIMITS.problemBytes) return false;
  const text = await readFile(file, 'utf8');
  if (!PROBLEM_KEYS.every((key) => text.includes(key))) return false;
  const content: unknown = ignoringErrors((): unknown => parse(text, { logLevel: 'error' }));
  return isRecord(content) && PROBLEM_KEYS.every((key) => Object.hasOwn(content, key));
}

/** Null for a run log or a result. */
async function contentHash(file: string): Promise<string | null> {
  const hash = createHash('sha256');
  let first = true;
  for await (const chunk of createReadStream(file) as AsyncIterable<Buffer>) {
    if (first && OWN_OUTPUT.test(chunk.toString('latin1', 0, 100))) return null;
    first = false;
    hash.update(chunk);
  }
  return hash.digest('hex');
}

/** Whether this program's output is redirected to the file. */
function isOwnStream({ dev, ino }: Stats): boolean {
  return [1, 2]
    .map((descriptor) => fstatSync(descriptor))
    .some((own) => own.isFile() && own.dev === dev && own.ino === ino);
}

/** The artifacts of any run, and the cache that Python leaves when the script is tried by hand. */
function isWrittenByRuns(folder: string): boolean {
  return basename(folder) === '__pycache__' || hasFilesOfEvaluation(folder);
}

/**
 * A part for each file. With too many, each folder at the top is one part, and if that is not enough, those that the
 * command does not name share one.
 */
function partsFor(files: readonly { path: string; hash: string }[], words: readonly string[]): Fingerprint {
  const named = new Set(words.map((word) => partsOf(word).join('/')));
  const byFile = (path: string): string => `the file ${shorten(path, LONGEST_NAME)}`;
  const byFolder = (path: string): string =>
    named.has(path) || !path.includes('/')
      ? byFile(path)
      : `the folder ${shorten(path.replace(/\/.*/s, ''), LONGEST_NAME)}`;
  const asOne = (path: string): string => (named.has(path) ? byFile(path) : 'the rest of the directory');
  const fits = (nameOf: typeof byFile): boolean =>
    new Set(files.map(({ path }) => nameOf(path))).size <= MOST_PARTS;
  const nameOf = [byFile, byFolder].find(fits) ?? asOne;

  const contents = new Map<string, string>();
  for (const { path, hash } of files.toSorted((a, b) => (a.path < b.path ? -1 : 1)))
    contents.set(nameOf(path), `${contents.get(nameOf(path)) ?? ''}${path}\0${hash}\0`);
  return Object.fromEntries([...contents].map(([name, content]) => [name, hashOf(content)]));
}
