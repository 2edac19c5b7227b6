import { networkInterfaces } from 'node:os';
import { nodeClock } from '../models/clock';
import type { Connection } from '../models/connection';
import { createModel } from '../models/create-model';
import type { RunEvent } from '../run/events';
import { resultOf } from '../run/result';
import type { RunState } from '../run/state';
import type { Stop } from '../run/stop';
import type { Run } from '../search/run';
import type { FileLog } from '../storage/file-log';
import { openOnMachine } from './evaluators';
import { exitCodeFor } from './exit';
import { reportProgress } from './progress';
import { rescue } from './rescue';
import { resumeHint } from './resume-hint';
import { summaryOf } from './summary';
import { printable, say } from './terminal';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export interface Stretch {
  readonly connection: Connection | null;
  readonly json?: boolean;
  readonly log?: FileLog;
  /** Measure the candidates that were queued again, and leave the search where it is. */
  readonly measuresOnly?: boolean;
}

/** Runs until a stop, then prints the result and sets the exit code. The first Ctrl-C pauses, and a second one kills. */
export async function drive(run: Run, { connection, json, log, measuresOnly }: Stretch): Promise<void> {
  const { evaluator, checkConstraints, close } = openOnMachine(run.state.problem);
  const pause = (): void => void run.pause();
  for (const signal of SIGNALS) process.once(signal, pause);
  reportProgress(run);
  const shown: RunEvent[] = [];
  if (log) run.on('*', (event) => shown.push(event));
  try {
    const model = connection
      ? createModel(connection, nodeClock(connection.baseUrl, networkInterfaces))
      : undefined;
    const parts = { evaluator, checkConstraints, model };
    const stop = await (measuresOnly ? run.measurePending(parts) : run.start(parts));
    say(stop.message);
    if (log && log.saved.length <= run.state.seq) say(await rescue(log, shown));
    else if (log) say(resumeHint(log.path, run.state));
    printResult(run.state, stop, json);
  } finally {
    for (const signal of SIGNALS) process.off(signal, pause);
    await close();
  }
}

export function printResult(state: RunState, stop: Stop, json = false): void {
  const result = resultOf(state);
  process.stdout.write(`${json ? JSON.stringify(result) : printable(summaryOf(state.problem, result))}\n`);
  process.exitCode = exitCodeFor(stop);
}
