import { openEvaluator } from '../evaluators/open';
import type { Connection } from '../models/connection';
import { createModel } from '../models/create-model';
import { resultOf } from '../run/result';
import type { Run } from '../search/run';
import { exitCodeFor } from './exit';
import { reportProgress } from './progress';
import { spawnSandbox } from './sandbox-host';
import { summaryOf } from './summary';
import { printable, say } from './terminal';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Runs until a stop, then prints the result and sets the exit code. The first Ctrl-C pauses, and a second one kills. */
export async function drive(
  run: Run,
  connection: Connection | null,
  { json }: { json?: boolean },
): Promise<void> {
  const { evaluator, checkConstraints, close } = openEvaluator(run.state.problem, spawnSandbox);
  const pause = (): void => void run.pause();
  for (const signal of SIGNALS) process.once(signal, pause);
  reportProgress(run);
  try {
    const stop = await run.start({
      evaluator,
      checkConstraints,
      model: connection ? createModel(connection) : undefined,
    });
    say(stop.message);
    const result = resultOf(run.state);
    process.stdout.write(
      `${json ? JSON.stringify(result) : printable(summaryOf(run.state.problem, result))}\n`,
    );
    process.exitCode = exitCodeFor(stop);
  } finally {
    for (const signal of SIGNALS) process.off(signal, pause);
    await close();
  }
}
