import type { Command } from 'commander';
import { isJsonObject } from '../../base/json';
import { parseJson } from '../../base/parse-json';
import { factsOf } from '../../problem/evaluators/kinds';
import { firstConfig } from '../../problem/space';
import { tryConfig, type Tried } from '../../searches/pareto/try-config';
import { componentsIn } from '../../searches/prompt/problem/problem';
import { openOnMachine } from '../evaluators';
import { BadInput, EXIT, onSignal } from '../exit';
import { loadProblem } from '../files';
import { addCommandFlags, commandOptions, type CommandFlags } from '../flags/command';
import { addModelFlags, type ModelFlags } from '../flags/model';
import { printable } from '../output/terminal';
import { addTaskModelFlags, type PromptFlags } from '../prompt/flags';
import { tryPrompt } from '../prompt/try';

interface TryFlags extends CommandFlags, ModelFlags, PromptFlags {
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
    .allowExcessArguments(false)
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
    if (problem.prompt) {
      await tryPrompt(
        { ...problem.prompt, components: componentsIn(firstConfig(problem, given)) },
        flags,
        parts.evaluator,
        controller.signal,
      );
      return;
    }
    const tried = await tryConfig(problem, firstConfig(problem, given), {
      ...parts,
      signal: controller.signal,
      now: Date.now,
    });
    process.stdout.write(`${flags.json ? JSON.stringify(tried) : printable(describe(tried))}\n`);
    process.exitCode = tried.outcome.status === 'valid' ? EXIT.done : EXIT.stopped;
  } finally {
    stopListening();
    await parts.close();
  }
}

function describe({ config, outcome, durationMs }: Tried): string {
  const { feedback, output, folder } = outcome;
  const lines = {
    Config: JSON.stringify(config),
    ...(outcome.status === 'valid'
      ? {
          Objectives: JSON.stringify(outcome.objectives),
          Metrics: JSON.stringify(outcome.metrics) as string | undefined,
        }
      : { [`Failed (${outcome.failure.phase})`]: outcome.failure.message }),
    Feedback: feedback,
    Took: `${(durationMs / 1000).toFixed(1)} s`,
    Artifacts: folder,
    Output: output && `\n${output}`,
  };
  return Object.entries(lines)
    .flatMap(([label, text]) => (text ? `${label}: ${text}` : []))
    .join('\n');
}
