import { mkdirSync, mkdtempSync, realpathSync } from 'node:fs';
import { tmpdir, totalmem } from 'node:os';
import { join, resolve } from 'node:path';
import { causeOf, codeOf } from '../../../base/errors';
import { abortableLimit } from '../../../base/parallel';
import { timeoutOf, type SpecOf } from '../../../problem/evaluators/kinds';
import type { Config } from '../../../problem/schema';
import type { Outcome } from '../../../run/candidate';
import { hashOf } from '../../../run/setup/fingerprint';
import { EvaluatorUnavailable, type Evaluator, type Job, type Task } from '../../evaluator';
import { withoutKeys } from '../../node/secrets';
import { failed } from '../../result';
import { beginArtifacts, keepOutcome, keptOutcome } from './artifacts';
import { copyDirectory, type CopySource } from './copy';
import { fillerFor } from './fill';
import { commandFingerprinter, type IsExport } from './fingerprint';
import { failureIn, outcomeOf, type Phase } from './outcome';
import { overlay } from './overlay';
import { failedToLoad, isFixed, whatIsMissing } from './readiness';
import { removeFolder } from './remove';
import { runProcess, type ProcessResult, type ProcessSpec } from './run-process';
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
  /** Tells exports in the directory from the files that count in the fingerprint. */
  readonly isExport?: IsExport;
}

/** Runs the problem's command, each time in a new copy of its directory. */
export function commandEvaluator(spec: SpecOf<'command'>, task: Task, options: CommandOptions): Evaluator {
  const directory = realDirectory(options.directory ?? spec.directory ?? '.');
  mkdirSync(options.artifacts, { recursive: true });
  const artifacts = realpathSync(options.artifacts);
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'paretoscope-work-')));
  const excluded = [artifacts, scratch, ...(options.log ? [realpathSync(options.log)] : [])];
  const source: CopySource = { directory, link: spec.link ?? [], excluded };
  const watchdog = startWatchdog(scratch);
  const limit = abortableLimit(spec.concurrency ?? Infinity);
  const takeFingerprint = commandFingerprinter(spec, source, options.isExport);
  /** The hash of the latest fingerprint. A kept outcome of another set-up is not used. */
  let setup: string | undefined;
  let copies = 0;

  async function inCopy<Result>(
    config: Config,
    kept: string | null,
    signal: AbortSignal,
    use: (copy: string) => Promise<Result>,
  ): Promise<Result> {
    const copy = kept ?? join(scratch, String(++copies));
    try {
      await copyDirectory(source, copy, signal).catch(asUnavailable(`${directory} can't be copied`, signal));
      const { text } = fillerFor(task.parameters, config);
      for (const [path, template] of Object.entries(spec.files ?? {})) {
        await overlay(copy, path, text(template)).catch(asUnavailable('A file was refused', signal));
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
    const earlier = await keptOutcome(folder, input, setup);
    if (earlier) return earlier;
    const measuredBy = setup;
    await beginArtifacts(folder, input).catch(asUnavailable(`${folder} can't be written`, signal));
    return inCopy(job.config, options.keepWork ? join(folder, 'work') : null, signal, async (copy) => {
      const variables = { PARETOSCOPE_SEED: String(job.seed >>> 0), PARETOSCOPE_ARTIFACTS: folder };
      const processFor = (words: readonly string[], prefix: string): ProcessSpec => ({
        words: fillerFor(task.parameters, job.config).words(words),
        folder: copy,
        environment: { ...withoutKeys(process.env), ...variables },
        input,
        seconds: timeoutOf(spec),
        memoryBytes: spec.memory ? spec.memory * 1024 * 1024 : mostMemory(),
        outputPrefix: join(folder, '/', prefix),
      });
      const prepared = spec.prepare && (await run('prepare', processFor(spec.prepare, 'prepare-'), signal));
      const ended =
        prepared && 'status' in prepared
          ? prepared
          : await run('evaluate', processFor(spec.command, ''), signal);
      const outcome = {
        ...('status' in ended ? ended : outcomeOf(ended, task.objectives, task.requirements)),
        folder,
      };
      await keepOutcome(folder, outcome, measuredBy);
      return outcome;
    });
  }

  /** Gives the result of a process that ended well, or else the candidate's failure. */
  async function run(
    phase: Phase,
    child: ProcessSpec,
    signal: AbortSignal,
  ): Promise<ProcessResult | Outcome> {
    const result = await runProcess(child, watchdog, signal).catch((error: unknown) => {
      signal.throwIfAborted();
      const cause = `${child.words[0]} can't start: ${causeOf(error)}`;
      const [program = ''] = (phase === 'prepare' ? spec.prepare : spec.command) ?? [];
      // The config is at fault if it names the program, or gives an argument that no process can take.
      if (!isFixed(program) || ['E2BIG', 'ERR_INVALID_ARG_VALUE'].includes(codeOf(error)))
        return failed(phase, cause);
      throw new EvaluatorUnavailable(`${cause}.`);
    });
    if ('status' in result) return result;
    const failure = failureIn(phase, result, child);
    if (failure && failedToLoad(spec, result.stderr, child.folder)) {
      const error = result.stderr.replaceAll(child.folder, directory).replace(/\n\s+at .*/g, '');
      throw new EvaluatorUnavailable(`The command's script fails as it loads:\n${error.trim().slice(-1500)}`);
    }
    return failure ?? result;
  }

  return {
    start: (signal) => inCopy({}, null, signal, () => Promise.resolve()),
    async fingerprint(signal) {
      const parts = await takeFingerprint(signal).catch(asUnavailable(`${directory} can't be read`, signal));
      setup = hashOf(JSON.stringify(parts));
      return parts;
    },
    evaluate: (job, signal) => limit(signal, () => measure(job, signal)),
    close: watchdog.close,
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

function asUnavailable(what: string, signal: AbortSignal): (error: unknown) => never {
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
