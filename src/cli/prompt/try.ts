import type { Evaluator } from '../../evaluators/evaluator';
import { settingsWith } from '../../run/settings/settings';
import { inputsOf } from '../../searches/prompt/problem/problem';
import type { PromptProblem } from '../../searches/prompt/problem/schema';
import { fieldsAsText } from '../../searches/prompt/reflection/prompts';
import { tryRows } from '../../searches/prompt/scoring/try-rows';
import { rowById } from '../../searches/prompt/state/state';
import { ERROR_SOURCES } from '../../searches/prompt/wording';
import { EXIT } from '../exit';
import { connectionFrom, modelAt, type ModelFlags } from '../flags/model';
import { printable } from '../output/terminal';
import { taskConnectionFrom, type PromptFlags } from './flags';

export async function tryPrompt(
  problem: PromptProblem,
  flags: ModelFlags & PromptFlags & { readonly json?: boolean },
  evaluator: Evaluator,
  signal: AbortSignal,
): Promise<void> {
  const connection = problem.steps
    ? connectionFrom({ ...flags, model: flags.model ?? flags.taskModel }, process.env)
    : null;
  const models = {
    model: modelAt(connection),
    taskModel: modelAt(taskConnectionFrom(flags, connection, process.env)),
  };
  const tried = await tryRows(problem, settingsWith({ proposer: 'model' }), {
    ...models,
    evaluator,
    signal,
    now: Date.now,
  });
  const lines = tried.map(({ row, result: { output, score, feedback, error } }) =>
    [
      `Row ${row}`,
      fieldsAsText(inputsOf(problem, rowById(problem, row).fields)),
      `Output: ${output}`,
      error ? `Error from ${ERROR_SOURCES[error.source]}: ${error.message}` : `Score: ${score}. ${feedback}`,
    ].join('\n'),
  );
  process.stdout.write(`${flags.json ? JSON.stringify(tried) : printable(lines.join('\n\n'))}\n`);
  process.exitCode = tried.some(({ result }) => result.error) ? EXIT.stopped : EXIT.done;
}
