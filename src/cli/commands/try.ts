import type { Command } from 'commander';
import { isJsonObject } from '../../base/json';
import { parseJson } from '../../base/parse-json';
import type { Models } from '../../engine/context';
import { factsOf } from '../../problem/evaluators/kinds';
import type { Problem } from '../../problem/schema';
import { firstConfig } from '../../problem/space';
import { settingsWith } from '../../run/settings/settings';
import { searchFor } from '../../searches/table';
import { openOnMachine } from '../evaluators';
import { BadInput, EXIT, onSignal } from '../exit';
import { loadProblem } from '../files';
import { addCommandFlags, commandOptions, type CommandFlags } from '../flags/command';
import {
  addModelFlags,
  addTaskModelFlags,
  connectionFrom,
  modelAt,
  taskConnectionFrom,
  type ModelFlags,
} from '../flags/model';
import { print } from '../output/standard-output';
import { printable } from '../output/terminal';

interface TryFlags extends CommandFlags, ModelFlags {
  readonly config?: string;
  readonly json?: boolean;
}

export function addTryCommand(program: Command): void {
  const command = program
    .command('try')
    .description('measure one config, or a prompt on three rows, to check a problem before a run')
    .argument('<problem>', 'a problem file, in JSON or YAML')
    .option('--config <json>', 'values that replace those of the first seed, or of the middle of each range')
    .option('--json', 'print the outcome as JSON')
    .action(tryOne);
  for (const addFlags of [addCommandFlags, addModelFlags, addTaskModelFlags]) addFlags(command);
}

async function tryOne(path: string, flags: TryFlags): Promise<void> {
  const problem = loadProblem(path);
  if (factsOf(problem.evaluator).byHand)
    throw new BadInput('This problem is measured by hand, so there is nothing to try.');
  const given = parseJson(flags.config ?? '{}');
  if (!isJsonObject(given)) throw new BadInput('--config must be a JSON object, such as \'{"batch": 8}\'.');
  const parts = openOnMachine(problem, commandOptions(flags));
  const controller = new AbortController();
  const stopListening = onSignal(() => controller.abort(new Error('Interrupted.')));
  try {
    const search = searchFor(problem);
    const context = { ...parts, ...modelsToTry(problem, flags), signal: controller.signal, now: Date.now };
    const tried = await search.tryOut(problem, firstConfig(problem, given), settingsWith({}), context);
    const { text, failed } = search.describeTried(problem, tried);
    print(`${flags.json ? JSON.stringify(tried) : printable(text)}\n`);
    process.exitCode = failed ? EXIT.stopped : EXIT.done;
  } finally {
    stopListening();
    await parts.close();
  }
}

/** A try needs a model only where evaluations call one, and then `--task-model` alone is enough. */
function modelsToTry(problem: Problem, flags: TryFlags): Models {
  if (!problem.evaluationCallsModel) return {};
  const connection = connectionFrom({ ...flags, model: flags.model ?? flags.taskModel }, process.env);
  return {
    model: modelAt(connection),
    taskModel: modelAt(taskConnectionFrom(flags, connection, process.env)),
  };
}
