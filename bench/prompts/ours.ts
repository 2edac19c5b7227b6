import { asText } from '../../src/base/json';
import { type Evaluator } from '../../src/evaluators/evaluator';
import { readResult } from '../../src/evaluators/result';
import type { Model } from '../../src/models/model';
import { randomFrom } from '../../src/numeric/random';
import { memoryLog } from '../../src/run/log/journal';
import { settingsWith } from '../../src/run/settings/settings';
import type { PromptSettings } from '../../src/searches/prompt/settings';
import type { RunState } from '../../src/run/state/state';
import { componentsIn, problemFromPrompt } from '../../src/searches/prompt/problem/problem';
import type { DataRow, Part } from '../../src/searches/prompt/problem/schema';
import { Run } from '../../src/searches/run';
import { reflectionOn, rowIds, type ScriptedTask } from './tasks';

/** A whole run of Paretoscope on a scripted task, without HTTP. */
export async function evolved(
  task: ScriptedTask,
  seed: number,
  given: Partial<PromptSettings>,
): Promise<RunState> {
  const rows = (part: Part): DataRow[] => rowIds(task, seed, part).map((id) => ({ id, fields: { id } }));
  const problem = problemFromPrompt({
    ...{ kind: 'prompt', name: task.name, description: '', components: task.components },
    evaluator: { language: 'javascript', source: 'scripted' },
    dataset: { train: rows('train'), validation: rows('validation'), test: rows('test') },
  });
  const evaluator: Evaluator = {
    start: () => Promise.resolve(),
    evaluate: ({ config, row }) =>
      Promise.resolve(
        readResult(task.score(componentsIn(config), asText(row?.id ?? '')), [{ name: 'score', goal: 'max' }]),
      ),
  };
  const random = randomFrom(seed, 'reflection');
  const usage = { inputTokens: null, outputTokens: null, costUsd: null };
  const model: Model = {
    ...{ provider: 'compatible', name: 'scripted', retryNow: () => undefined },
    ask: ({ prompt }) =>
      Promise.resolve({ text: reflectionOn(task, prompt, random), cutOff: false, thought: false, usage }),
  };
  const run = await Run.create(problem, settingsWith({ proposer: 'model', seed, ...given }), {
    log: memoryLog(),
  });
  const stop = await run.start({ evaluator, model, checkConstraints: () => Promise.resolve([]) });
  if (stop.status === 'failed') throw new Error(stop.message);
  return run.state;
}
