import { resultOf } from '../analysis/result';
import { waitingAsCsv } from '../formats/results';
import type { Connection } from '../models/connection';
import { factsOf } from '../problem/evaluators/kinds';
import type { Trials } from '../run/candidate';
import { isCeiling, type Stop } from '../run/limits/stop';
import type { ConfirmationPlan } from '../run/noise/confirmation';
import type { RunState } from '../run/state/state';
import type { RunEvent } from '../searches/events';
import type { Run } from '../searches/run';
import { searchFor } from '../searches/table';
import type { FileLog } from '../storage/node/file-log';
import { handOutQuestion } from './chat';
import { openOnMachine } from './evaluators';
import { EXIT, onSignal } from './exit';
import { commandOptions, type CommandFlags } from './flags/command';
import { modelAt } from './flags/model';
import { enforceRequire, type RequireFlags } from './flags/require';
import { reportNoise } from './output/noise';
import { hintAtIdleWorkers, reportProgress } from './output/progress';
import { resumeHint } from './output/resume-hint';
import { summaryOf } from './output/summary';
import { print } from './output/standard-output';
import { printable, say } from './output/terminal';
import { reportWarnings } from './output/warnings';
import { rescue } from './rescue';

type ResultFlags = RequireFlags & { readonly json?: boolean };

export interface DriveOptions {
  readonly connection: Connection | null;
  readonly taskConnection?: Connection | null;
  /** Give this verdict, and leave the search where it is. */
  readonly test?: Partial<ConfirmationPlan> | null;
  readonly flags: CommandFlags & ResultFlags;
  readonly queue?: URL;
  /** Past trials to take in first. */
  readonly trials?: Trials;
  readonly log?: FileLog;
  /** Measure the candidates that were queued again, and leave the search where it is. */
  readonly measuresOnly?: boolean;
  readonly onlyImports?: boolean;
}

/** Runs until a stop, then prints the result and sets the exit code. The first Ctrl-C pauses, and a second one kills. */
export async function drive(run: Run, options: DriveOptions): Promise<void> {
  const { connection, flags, trials, log, measuresOnly, onlyImports } = options;
  const { problem } = run.state;
  const forCommand = commandOptions(flags, log?.path);
  const { evaluator, checkConstraints, close } = openOnMachine(problem, forCommand, options.queue);
  const stopListening = onSignal(() => void run.pause());

  const recorded: RunEvent[] = [];
  if (log) run.on('*', (event) => recorded.push(event));
  try {
    const parts = {
      evaluator,
      checkConstraints,
      model: modelAt(connection),
      taskModel: modelAt(options.taskConnection),
    };
    const work = (): Promise<Stop> => {
      if (measuresOnly) return run.measurePending(parts);
      return options.test ? run.test(parts, options.test) : run.start(parts);
    };
    const imported = trials && (await run.importTrials(trials, parts));
    const goesOn = !imported || (imported.reason === 'imported' && !onlyImports);
    if (imported && goesOn) say(imported.message);
    reportProgress(run);
    reportNoise(run);
    reportWarnings(run);
    if (options.queue) hintAtIdleWorkers(run.state);
    const stop = goesOn ? await work() : imported;
    say(stop.message);
    if (factsOf(problem.evaluator).needsMachine && run.state.evaluations > 0 && !options.queue) {
      say(`Each evaluation's input and output is in ${forCommand.artifacts}.`);
    }
    if (log && log.saved.length <= run.state.seq) say(await rescue(log, recorded));
    else if (log && stop.reason === 'reply') say(handOutQuestion(log.path, run.state));
    else if (log) say(resumeHint(log.path, run.state));
    printResult(run.state, stop, flags);
  } finally {
    stopListening();
    await close();
  }
}

/** `stale` says why the results may not be those of the present set-up, where the log does not show that. */
export function printResult(
  state: RunState,
  stop: Stop,
  flags: ResultFlags,
  stale: string | null = null,
): void {
  const result = resultOf(state);
  const text = (): string =>
    stop.reason === 'waiting'
      ? waitingAsCsv(state).replace(/\r\n/g, '\n').trimEnd()
      : (searchFor(state.problem).describeResult?.(state) ?? summaryOf(state, result));
  // A table of results would push the instructions for the chat out of sight.
  if (flags.json || stop.reason !== 'reply')
    print(`${flags.json ? JSON.stringify(result) : printable(text())}\n`);
  process.exitCode = stop.status === 'completed' || isCeiling(stop.reason) ? EXIT.done : EXIT.stopped;
  enforceRequire(flags, state, stale);
}
