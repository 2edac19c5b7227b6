import type { Command } from 'commander';
import { hostname } from 'node:os';
import { concurrencyOf } from '../../problem/evaluators/kinds';
import { askToRunCode } from '../code';
import { openOnMachine } from '../evaluators';
import { untilSignalled } from '../exit';
import { loadProblem } from '../files';
import { addCommandFlags, commandOptions, type CommandFlags } from '../flags/command';
import { wholeFrom } from '../flags/numbers';
import { queueAddress } from '../flags/queue';
import { measureChecked } from '../measure-checked';
import { say } from '../output/terminal';

interface WorkerFlags extends CommandFlags {
  readonly queue: string;
  readonly concurrency: number;
  readonly yes?: boolean;
  readonly name?: string;
}

export function addWorkerCommand(program: Command): void {
  const command = program
    .command('worker')
    .description('measure configs for the runs that use a queue, with the evaluator of this problem file')
    .argument('<problem>', 'the same problem file as the run has')
    .requiredOption('--queue <url>', 'Valkey or Redis: redis://HOST:PORT')
    .option('--concurrency <n>', 'evaluations at once on this machine', wholeFrom(1), 1)
    .option('--name <text>', "its name on the timeline (default: the machine's, and the process id)")
    .option('--yes', "let a command run a model's code with your rights, without asking")
    .action(serveQueue);
  addCommandFlags(command);
}

async function serveQueue(path: string, flags: WorkerFlags): Promise<void> {
  const problem = loadProblem(path);
  const url = queueAddress(flags.queue, problem);
  await askToRunCode(problem, flags.yes);
  const parts = openOnMachine(problem, commandOptions(flags));
  try {
    await parts.evaluator.start(new AbortController().signal);
    const { runWorker } = await import('../../evaluators/queue/node/worker');
    await runWorker(problem, {
      url,
      name: flags.name ?? `${hostname()}-${process.pid}`,
      slots: concurrencyOf(problem.evaluator, flags.concurrency),
      measure: (job) => measureChecked(problem, parts, job, new AbortController().signal),
      takeFingerprint: () => parts.evaluator.fingerprint(new AbortController().signal),
      report: say,
      leave: untilSignalled(),
    });
  } finally {
    await parts.close();
  }
}
