import { randomBytes } from 'node:crypto';
import type { Command } from 'commander';
import { factsOf } from '../../../problem/evaluators/kinds';
import { openOnMachine } from '../../evaluators';
import { untilSignalled } from '../../exit';
import { loadProblem } from '../../files';
import { addCommandFlags, commandOptions, type CommandFlags } from '../../flags/command';
import { addQueueFlag, queueFrom, type QueueFlags } from '../../flags/queue';
import { say } from '../../output/terminal';
import { trust } from '../../trust';
import { addServerFlags, serveWorkbench, type ServerFlags } from '../workbench';
import { serveApi } from './api';

export function addServeCommand(program: Command): void {
  const command = program
    .command('serve')
    .description("serve the workbench with a problem, and run that problem's command for it")
    .argument('<problem>', 'a problem file, in JSON or YAML')
    .action(serve);
  addServerFlags(command);
  addCommandFlags(command);
  addQueueFlag(command);
}

async function serve(path: string, flags: ServerFlags & CommandFlags & QueueFlags): Promise<void> {
  const problem = loadProblem(path);
  const options = commandOptions(flags);
  const queue = queueFrom(flags, problem);
  const parts = openOnMachine(problem, options, queue);
  const signalled = untilSignalled();
  try {
    const runsCommand = factsOf(problem.evaluator).needsMachine && !queue;
    if (runsCommand || queue) await parts.evaluator.start(new AbortController().signal);
    trust(problem);
    const token = randomBytes(24).toString('base64url');
    // A browser never sends the part after "#", so the token reaches no log and no other site.
    const server = await serveWorkbench(flags, {
      api: serveApi(problem, parts, token),
      route: `#/served/${token}`,
    });
    if (runsCommand)
      say(`Each evaluation's input and output is kept in ${options.artifacts}. Ctrl-C ends the server.`);
    await signalled;
    server.close();
    server.closeAllConnections();
  } finally {
    await parts.close();
  }
}
