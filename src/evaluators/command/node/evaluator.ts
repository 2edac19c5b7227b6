import { mkdirSync, mkdtempSync, realpathSync } from 'node:fs';
import { tmpdir, totalmem } from 'node:os';
import { join, resolve } from 'node:path';
import { causeOf, codeOf } from '../../../base/errors';
import { abortableLimit } from '../../../base/parallel';
import { codeParameters, versionsIn } from '../../../problem/code/files';
import { inspectsConfigs } from '../../../problem/evaluators/command';
import { timeoutOf, type SpecOf } from '../../../problem/evaluators/kinds';
import type { Config } from '../../../problem/schema';
import type { FailedOutcome, Outcome } from '../../../run/candidate';
import { hashOf } from '../../../run/setup/fingerprint';
import { EvaluatorUnavailable, type Evaluator, type Inspection, type Job, type Task } from '../../evaluator';
import { withoutKeys } from '../../node/secrets';
import { whileReporting } from '../../report';
import { failed } from '../../result';
import { inSlot } from '../../slots';
import { beginArtifacts, keepOutcome, keptOutcome, keptOutput } from './artifacts';
import { copyDirectory, type CopySource } from './copy';
import { fillerFor, UnwritableValue } from './fill';
import { commandFingerprinter, type IsExport } from './fingerprint';
import { failureIn, outcomeOf, PHASES, type Program } from './output/outcome';
import { overlay } from './overlay';
import { identityIn } from './output/printed-result';
import { failedToLoad, isFixed, whatIsMissing } from './readiness';
import { removeFolder } from './remove';
import { runProcess, type ProcessResult, type ProcessSpec } from './run-process';
import { startWatchdog } from './start-watchdog';
import { stepLineReader } from './output/step-lines';
import { variablesFor, withoutValues } from './variables';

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

/** What every program of one evaluation or inspection is given. */
interface Launch {
  readonly config: Config;
  readonly input: string;
  readonly folder: string;
  readonly variables: NodeJS.ProcessEnv;
  /** Is given the command's standard output as it arrives. */
  readonly onOutput?: (text: string) => void;
}

type Runner = (program: Program) => Promise<ProcessResult | FailedOutcome>;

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
  const codeFiles = codeParameters(task.parameters).map(({ path }) => path);
  const takeFingerprint = commandFingerprinter(spec, source, options.isExport, codeFiles);
  /** The hash of the latest fingerprint. A kept outcome of another set-up is not used. */
  let setup: string | undefined;
  let copies = 0;
  const secrets = (): Record<string, string> => variablesFor(spec, task.parameters, process.env);

  async function inCopy<Result>(
    config: Config,
    kept: string | null,
    signal: AbortSignal,
    use: (copy: string) => Promise<Result>,
  ): Promise<Result> {
    const copy = kept ?? join(scratch, String(++copies));
    try {
      await copyDirectory(source, copy, signal).catch(asUnavailable(`${directory} can't be copied`, signal));
      const { text } = fillerFor(task.parameters, config, secrets());
      for (const [path, template] of Object.entries(spec.files ?? {})) {
        await overlay(copy, path, text(template, path)).catch(asUnavailable('A file was refused', signal));
      }
      for (const { path, text } of versionsIn(task.parameters, config))
        await overlay(copy, path, text, 'a code parameter').catch(
          asUnavailable('A file was refused', signal),
        );
      const missing = whatIsMissing(spec, copy, directory);
      if (missing) throw new EvaluatorUnavailable(`The command can't start: ${missing}.`);
      return await use(copy);
    } finally {
      if (!kept) await removeFolder(copy);
    }
  }

  /** Gives the function that runs one of the problem's programs in this copy. Its output goes to `folder`. */
  function runnerIn(
    copy: string,
    { config, input, folder, variables, onOutput }: Launch,
    signal: AbortSignal,
  ): Runner {
    return (program) =>
      run(
        program,
        {
          words: fillerFor(task.parameters, config, secrets()).words(spec[program] ?? []),
          folder: copy,
          environment: { ...withoutKeys(process.env), ...variables, PARETOSCOPE_ARTIFACTS: folder },
          input,
          seconds: timeoutOf(spec),
          memoryBytes: spec.memory ? spec.memory * 1024 * 1024 : mostMemory(),
          outputPrefix: join(folder, '/', program === 'command' ? '' : `${program}-`),
          onOutput: program === 'command' ? onOutput : undefined,
        },
        signal,
      );
  }

  /** Runs the program on what `prepare` has built, or gives the failure of that. */
  async function afterPrepare(runner: Runner, program: Program): ReturnType<Runner> {
    const prepared = spec.prepare && (await runner('prepare'));
    return prepared && 'status' in prepared ? prepared : runner(program);
  }

  async function evaluate(job: Job, slot: number, given: AbortSignal): Promise<Outcome> {
    const folder = join(artifacts, job.id);
    const outcome = await whileReporting(job, given, (signal, report) =>
      measure(job, { folder, slot, onOutput: job.reporting && stepLineReader(report) }, signal),
    );
    return { ...outcome, folder };
  }

  async function measure(
    job: Job,
    { folder, slot, onOutput }: Pick<Launch, 'folder' | 'onOutput'> & { readonly slot: number },
    signal: AbortSignal,
  ): Promise<Outcome> {
    const input = `${JSON.stringify(job.row ? { config: job.config, row: job.row, examples: job.examples } : job.config)}\n`;
    const earlier = await keptOutcome(folder, input, setup);
    if (earlier) {
      onOutput?.(`${await keptOutput(folder)}\n`);
      return earlier;
    }
    const measuredBy = setup;
    await beginArtifacts(folder, input).catch(asUnavailable(`${folder} can't be written`, signal));
    return inCopy(job.config, options.keepWork ? join(folder, 'work') : null, signal, async (copy) => {
      const variables = {
        PARETOSCOPE_SEED: String(job.seed >>> 0),
        PARETOSCOPE_SLOT: String(slot),
        // Python would otherwise hold its lines back until the training has ended.
        ...(task.steps && { PARETOSCOPE_STEPS: String(task.steps), PYTHONUNBUFFERED: '1' }),
      };
      const runner = runnerIn(copy, { config: job.config, input, folder, variables, onOutput }, signal);
      const ended = await afterPrepare(runner, 'command');
      const outcome = {
        ...('status' in ended ? ended : outcomeOf(ended, task.objectives, task.requirements)),
        folder,
      };
      await keepOutcome(folder, outcome, measuredBy);
      return outcome;
    }).catch(asFailure);
  }

  /** Runs `key`, `check` and `materialize`. Their output lies outside the copy, and is not kept. */
  async function inspect(config: Config, signal: AbortSignal): Promise<Inspection> {
    const folder = mkdtempSync(join(scratch, 'inspection-'));
    return inCopy(config, null, signal, async (copy): Promise<Inspection> => {
      const launch = { config, input: `${JSON.stringify(config)}\n`, folder, variables: {} };
      const runner = runnerIn(copy, launch, signal);
      const keyed = spec.key && (await runner('key'));
      if (keyed && 'status' in keyed) return { failure: keyed.failure };
      const key = keyed && identityIn(keyed);
      const checked = spec.check && (await afterPrepare(runner, 'check'));
      if (checked && 'status' in checked) return { key, failure: checked.failure };
      const made =
        spec.materialize && (await (checked ? runner('materialize') : afterPrepare(runner, 'materialize')));
      if (made && 'status' in made) return { key, failure: made.failure };
      return { key, artifact: made && identityIn(made) };
    })
      .catch((error: unknown) => ({ failure: asFailure(error).failure }))
      .finally(() => removeFolder(folder));
  }

  /** Gives the result of a process that ended well, or else the candidate's failure. */
  async function run(program: Program, child: ProcessSpec, signal: AbortSignal): ReturnType<Runner> {
    const ended = await runProcess(child, watchdog, signal).catch((error: unknown) => {
      signal.throwIfAborted();
      const cause = `${child.words[0]} can't start: ${causeOf(error)}`;
      // The config is at fault if it names the program, or gives an argument that no process can take.
      if (!isFixed(spec[program]?.[0] ?? '') || ['E2BIG', 'ERR_INVALID_ARG_VALUE'].includes(codeOf(error)))
        return failed(PHASES[program], cause);
      throw new EvaluatorUnavailable(`${cause}.`);
    });
    if ('status' in ended) return ended;
    const hidden = secrets();
    const result = {
      ...ended,
      stdout: withoutValues(ended.stdout, hidden),
      stderr: withoutValues(ended.stderr, hidden),
    };
    const failure = failureIn(program, result, child, codeFiles);
    // With code among the parameters, what fails to load is most likely the candidate.
    if (
      failure &&
      codeFiles.length === 0 &&
      failedToLoad({ ...spec, command: spec[program] ?? [] }, result.stderr, child.folder)
    ) {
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
    evaluate: (job, signal) => limit(signal, () => inSlot((slot) => evaluate(job, slot, signal))),
    ...(inspectsConfigs(spec) && {
      inspect: (config, signal) => limit(signal, () => inspect(config, signal)),
    }),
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

/** A value that its file can't hold is the candidate's fault. Any other error is thrown again. */
function asFailure(error: unknown): FailedOutcome {
  if (error instanceof UnwritableValue) return failed('prepare', error.message);
  throw error;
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
