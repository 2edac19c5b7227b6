import { mkdirSync, mkdtempSync, realpathSync } from 'node:fs';
import { tmpdir, totalmem } from 'node:os';
import { join, resolve } from 'node:path';
import { causeOf } from '../../../cli/files';
import { timeoutOf, type SpecOf } from '../../../problem/evaluators/kinds';
import type { Config } from '../../../problem/schema';
import type { Outcome } from '../../../run/candidate';
import { EvaluatorUnavailable, inspectNothing, type Closable, type Job, type Task } from '../../evaluator';
import { Places } from '../../limit';
import { withoutKeys } from '../../node/secrets';
import { failed } from '../../result';
import { beginArtifacts, keepOutcome, keptOutcome } from './artifacts';
import { copyDirectory, type CopySource } from './copy';
import { fillerFor } from './fill';
import { failureIn, outcomeOf } from './outcome';
import { overlay } from './overlay';
import { failedToLoad, isFixed, whatIsMissing } from './readiness';
import { removeFolder } from './remove';
import { runProcess, type ProcessSpec } from './run-process';
import { startWatchdog } from './start-watchdog';

export interface CommandOptions {
  /** Gets a folder for each evaluation, with its input, output and error. */
  readonly artifacts: string;
  /** Each copy is made in that folder too, and stays. */
  readonly keepWork?: boolean;
  /** Takes the place of the problem's, for a log that has moved. */
  readonly directory?: string;
  /** The run's log, which is not copied. */
  readonly log?: string;
}

/** Runs the problem's command, each time in a new copy of its directory. */
export function commandEvaluator(spec: SpecOf<'command'>, task: Task, options: CommandOptions): Closable {
  const directory = realDirectory(options.directory ?? spec.directory ?? '.');
  mkdirSync(options.artifacts, { recursive: true });
  const artifacts = realpathSync(options.artifacts);
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'paretoscope-work-')));
  const without = [artifacts, scratch, ...(options.log ? [realpathSync(options.log)] : [])];
  const source: CopySource = { directory, link: spec.link ?? [], without };
  const custody = startWatchdog(scratch);
  const places = new Places(spec.concurrency ?? Infinity);
  const closing = new AbortController();
  const inFlight = new Set<Promise<unknown>>();
  let copies = 0;

  async function inCopy<Result>(
    config: Config,
    kept: string | null,
    signal: AbortSignal,
    use: (copy: string) => Promise<Result>,
  ): Promise<Result> {
    const copy = kept ?? join(scratch, String(++copies));
    try {
      await copyDirectory(source, copy, signal).catch(refusing(`${directory} can't be copied`, signal));
      const { text } = fillerFor(task.parameters, config);
      for (const [path, template] of Object.entries(spec.files ?? {})) {
        await overlay(copy, path, text(template)).catch(refusing('A file was refused', signal));
      }
      const missing = whatIsMissing(spec, copy, directory);
      if (missing) throw new EvaluatorUnavailable(`The command can't start: ${missing}.`);
      return await use(copy);
    } finally {
      if (!kept) await removeFolder(copy);
    }
  }

  async function measure(job: Job, signal: AbortSignal): Promise<Outcome> {
    const folder = join(artifacts, job.id);
    const input = `${JSON.stringify(job.row ? { config: job.config, row: job.row } : job.config)}\n`;
    const earlier = await keptOutcome(folder, input);
    if (earlier) return earlier;
    await beginArtifacts(folder, input).catch(refusing(`${folder} can't be written`, signal));
    return inCopy(job.config, options.keepWork ? join(folder, 'work') : null, signal, async (copy) => {
      const variables = { PARETOSCOPE_SEED: String(job.seed >>> 0), PARETOSCOPE_ARTIFACTS: folder };
      const stepFor = (words: readonly string[], record: string): ProcessSpec => ({
        words: fillerFor(task.parameters, job.config).words(words),
        folder: copy,
        environment: { ...withoutKeys(process.env), ...variables },
        input,
        seconds: timeoutOf(spec),
        memoryBytes: spec.memory ? spec.memory * 1024 * 1024 : mostMemory(),
        record: join(folder, '/', record),
      });
      const unprepared = spec.prepare && (await run('prepare', stepFor(spec.prepare, 'prepare-'), signal));
      const outcome = unprepared ?? (await run('evaluate', stepFor(spec.command, ''), signal));
      await keepOutcome(folder, { ...outcome, folder });
      return { ...outcome, folder };
    });
  }

  function run(phase: 'evaluate', step: ProcessSpec, signal: AbortSignal): Promise<Outcome>;
  function run(phase: 'prepare', step: ProcessSpec, signal: AbortSignal): Promise<Outcome | null>;
  async function run(
    phase: 'prepare' | 'evaluate',
    step: ProcessSpec,
    signal: AbortSignal,
  ): Promise<Outcome | null> {
    const ending = await runProcess(step, custody, signal).catch((error: unknown) => {
      signal.throwIfAborted();
      const cause = `${step.words[0]} can't start: ${causeOf(error)}`;
      const [program = ''] = (phase === 'prepare' ? spec.prepare : spec.command) ?? [];
      const { code } = error as NodeJS.ErrnoException;
      if (!isFixed(program) || code === 'E2BIG' || code === 'ERR_INVALID_ARG_VALUE')
        return failed(phase, cause);
      throw new EvaluatorUnavailable(`${cause}.`);
    });
    if ('status' in ending) return ending;
    const failure = failureIn(phase, ending, step);
    if (failure && failedToLoad(spec, ending.stderr, step.folder)) {
      const said = ending.stderr
        .replaceAll(step.folder, directory)
        .replace(/\n\s+at .*/g, '')
        .trim();
      throw new EvaluatorUnavailable(`The command's script fails as it loads:\n${said.slice(-1500)}`);
    }
    return failure ?? (phase === 'prepare' ? null : outcomeOf(ending, task.objectives));
  }

  async function tracked<Result>(
    shared: AbortSignal,
    work: (signal: AbortSignal) => Promise<Result>,
  ): Promise<Result> {
    const signal = AbortSignal.any([shared, closing.signal]);
    signal.throwIfAborted();
    const result = work(signal);
    inFlight.add(result);
    return result.finally(() => inFlight.delete(result));
  }

  return {
    start: (shared) => tracked(shared, (signal) => inCopy({}, null, signal, () => Promise.resolve())),
    inspect: inspectNothing,
    evaluate: (job, shared) => tracked(shared, (signal) => places.use(signal, () => measure(job, signal))),
    async close() {
      closing.abort(new EvaluatorUnavailable('The evaluator is closed.'));
      await Promise.allSettled(inFlight);
      await custody.close();
    },
  };
}

function realDirectory(path: string): string {
  try {
    return realpathSync(path);
  } catch (error) {
    throw new EvaluatorUnavailable(
      `The command's directory ${resolve(path)} can't be used: ${causeOf(error)}. If it has moved, resume with --directory.`,
    );
  }
}

function refusing(what: string, signal: AbortSignal): (error: unknown) => never {
  return (error) => {
    signal.throwIfAborted();
    const { path } = error as NodeJS.ErrnoException;
    throw new EvaluatorUnavailable(`${what}: ${causeOf(error)}${path ? ` (${path})` : ''}.`);
  };
}

/** Three quarters of the machine's memory, or of its container's. */
function mostMemory(): number {
  return 0.75 * Math.min(totalmem(), process.constrainedMemory() || Infinity);
}
