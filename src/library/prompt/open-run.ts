import { candidateResult, resultOf } from '../../analysis/result';
import type { Parts } from '../../engine/context';
import { asEvaluated } from '../../evaluators/evaluator';
import { javascriptEvaluator } from '../../evaluators/javascript/evaluator';
import { Pool } from '../../evaluators/sandbox/pool';
import type { SpecOf } from '../../problem/evaluators/kinds';
import type { Stop } from '../../run/limits/stop';
import { candidateById } from '../../run/state/candidates';
import { EXAMPLES } from '../../searches/prompt/problem/problem';
import { evolutionOf, SEED } from '../../searches/prompt/state/state';
import { newSettings, Run } from '../../searches/run';
import { searchFor } from '../../searches/table';
import type * as Api from '../api';
import { changesTo } from '../options';
import { spawnInThread } from '../sandbox-host';
import { savingLog } from '../saved-log';
import { modelsIn, promptSettingsIn } from './options';
import { eventsOfSame, promptProblemFrom } from './problem';
import { rowEvaluator } from './row-evaluator';

export interface OpenPromptRun {
  readonly run: Run;
  /** Does some work, such as `run.start`, with the caller's function and models. The caller's signal pauses it. */
  readonly withParts: (work: (parts: Parts) => Promise<Stop>) => Promise<Stop>;
  readonly result: () => Api.PromptResult;
}

/** Runs prompt evolution to a stop, or only tests the best so far. */
export async function evolvePrompt(given: object, options: Api.PromptOptions): Promise<Api.PromptResult> {
  const { run, withParts, result } = await openPromptRun(given, options);
  await withParts((parts) => (options.test ? run.test(parts) : run.start(parts)));
  return result();
}

/** Wires a new or a saved prompt run to the caller's function, models, listeners, storage and signal. */
export async function openPromptRun(given: object, options: Api.PromptOptions): Promise<OpenPromptRun> {
  const { evaluate, score, evaluatorVersion, note, edit, signal, onCandidate, onGeneration, onEvent } =
    options;
  const resume = options.resume?.trim() && options.resume;
  const settings = promptSettingsIn(options);
  const { problem, warnings } = promptProblemFrom(given, options);
  const models = await modelsIn(options);
  if (!resume && (options.test || edit))
    throw new TypeError(`options.${edit ? 'edit' : 'test'} needs options.resume, a run that has candidates.`);

  const log = savingLog(options.save);
  const run = resume
    ? new Run(eventsOfSame(resume, problem), { log })
    : await Run.create(problem, newSettings(problem, settings, true), { log });
  await run.change(changesTo(run.state.settings, promptSettingsIn(options, run.state.settings), true));
  if (note !== undefined) await run.steer({ type: 'note', text: note });
  if (options.withdrawEdits)
    for (const one of searchFor(problem).withdrawals(run.state)) await run.steer(one);
  if (edit) {
    const { parent = evolutionOf(run.state).best ?? SEED, components, exampleRows } = edit;
    await run.steer({
      type: 'edit',
      parent,
      components: { ...components, ...(exampleRows && { [EXAMPLES]: exampleRows.join('\n') }) },
    });
  }

  // The search adds its own fields to the result, which the shared types do not name.
  const result = (): Api.PromptResult =>
    structuredClone({ ...resultOf(run.state), warnings }) as unknown as Api.PromptResult;
  run.on('validation-ended', ({ candidate: id }) => {
    const candidate = candidateById(run.state, id);
    if (!candidate) return undefined;
    return onCandidate?.(
      structuredClone(candidateResult(run.state, candidate)) as unknown as Api.PromptCandidate,
    );
  });
  run.on('generation-finished', () => onGeneration?.(result()));
  if (onEvent) run.on('*', onEvent);
  const pause = (): void => void run.pause();
  run.on('run-started', () => signal?.aborted && pause());

  async function withParts(work: (parts: Parts) => Promise<Stop>): Promise<Stop> {
    const task = asEvaluated(problem);
    const measure = evaluate ?? score;
    const sandbox = new Pool(spawnInThread);
    // Without a function, the only code is a scorer's, which is JavaScript.
    const evaluator = measure
      ? rowEvaluator(measure, task, evaluatorVersion)
      : javascriptEvaluator(problem.evaluator as SpecOf<'javascript'>, task, sandbox);
    signal?.addEventListener('abort', pause);
    try {
      return await work({
        ...models,
        evaluator,
        checkConstraints: (configs) => Promise.resolve(configs.map(() => null)),
      });
    } finally {
      signal?.removeEventListener('abort', pause);
      await sandbox.close();
    }
  }
  return { run, withParts, result };
}
