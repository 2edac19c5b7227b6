import spawn from 'cross-spawn';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { appendFileSync, writeFileSync } from 'node:fs';
import type { Readable } from 'node:stream';
import { StringDecoder } from 'node:string_decoder';
import { setTimeout as sleep } from 'node:timers/promises';
import { ignoringErrors } from '../../../base/errors';
import { SYSTEM_CLOCK } from '../../../models/clock';
import { ProcessTree, TAG_VARIABLE } from './process-tree';
import type { Watchdog } from './start-watchdog';

/** The limit for standard output and error together. */
export const OUTPUT_BYTES = 32 * 1024 * 1024;
const MEMORY_POLL_MS = 250;
/** The time for the last output to arrive, if a process that could not be found still holds the pipe. */
const DRAIN_MS = 1000;

export interface ProcessSpec {
  readonly words: readonly string[];
  readonly folder: string;
  readonly environment: NodeJS.ProcessEnv;
  readonly input: string;
  readonly seconds: number;
  readonly memoryBytes: number;
  /** Standard output and error go to this path, with `stdout.txt` and `stderr.txt` added. */
  readonly outputPrefix: string;
  /** Is given standard output as it arrives. */
  readonly onOutput?: (text: string) => void;
}

export type ProcessLimit = 'time' | 'memory' | 'output';

export interface ProcessResult {
  /** The limit that ended it. */
  readonly limit: ProcessLimit | null;
  readonly code: number | null;
  readonly signal: string | null;
  readonly stdout: string;
  readonly stderr: string;
  /** Standard output as it was written, which need not be text. */
  readonly bytes: Buffer;
}

/** Runs one program without a shell. However it ends, none of its processes is left. Rejects if it can't start. */
export async function runProcess(
  spec: ProcessSpec,
  watchdog: Watchdog,
  signal: AbortSignal,
): Promise<ProcessResult> {
  signal.throwIfAborted();
  const [program = '', ...rest] = spec.words;
  const tag = randomUUID();
  const child = spawn(program, rest, {
    cwd: spec.folder,
    env: { ...spec.environment, PWD: spec.folder, [TAG_VARIABLE]: tag },
    detached: process.platform !== 'win32',
  });
  if (child.pid === undefined) throw (await once(child, 'error'))[0];
  const tree = new ProcessTree(child.pid, tag);
  const unwatch = watchdog.watch(tree);
  const closed = once(child, 'close');
  // If the machine runs out of memory between two polls, Linux should end the command and not the run.
  ignoringErrors(() => writeFileSync(`/proc/${child.pid}/oom_score_adj`, '1000'));
  // A command need not read its input.
  child.stdin.on('error', () => undefined).end(spec.input);

  let end: (limit: ProcessLimit | null) => void = () => undefined;
  const ended = new Promise<ProcessLimit | null>((resolve) => (end = resolve));
  const abort = (): void => end(null);
  let room = OUTPUT_BYTES;
  const collect = (stream: Readable, name: string): (() => Buffer) => {
    const chunks: Buffer[] = [];
    stream.on('data', (chunk: Buffer) => {
      if ((room -= chunk.length) < 0) {
        end('output');
        return;
      }
      chunks.push(chunk);
      // The result does not depend on this file.
      ignoringErrors(() => appendFileSync(spec.outputPrefix + name, chunk));
    });
    return () => Buffer.concat(chunks);
  };
  const [stdout, stderr] = [collect(child.stdout, 'stdout.txt'), collect(child.stderr, 'stderr.txt')];
  const decoder = new StringDecoder();
  if (spec.onOutput) child.stdout.on('data', (chunk: Buffer) => spec.onOutput?.(decoder.write(chunk)));
  child.once('exit', abort);
  signal.addEventListener('abort', abort);
  const cancelTimer = SYSTEM_CLOCK.after(spec.seconds * 1000, () => end('time'));
  const memoryPoll = setInterval(() => tree.exceeds(spec.memoryBytes) && end('memory'), MEMORY_POLL_MS);

  const limit = await ended;
  // A result that has arrived is paid for, so an abort does not discard it.
  const interrupted = limit === null && child.exitCode === null && child.signalCode === null;
  cancelTimer();
  clearInterval(memoryPoll);
  signal.removeEventListener('abort', abort);
  await tree.end({ gently: limit === null || limit === 'time' });
  unwatch();
  await Promise.race([closed, sleep(DRAIN_MS, undefined, { ref: false })]);
  child.stdout.destroy();
  child.stderr.destroy();
  if (interrupted) signal.throwIfAborted();
  // The last line may lack its end.
  spec.onOutput?.('\n');
  const exit = { code: child.exitCode, signal: child.signalCode };
  const bytes = stdout();
  const printed = { bytes, stdout: bytes.toString(), stderr: stderr().toString() };
  return { ...exit, ...printed, limit: limit ?? (room < 0 ? 'output' : null) };
}
