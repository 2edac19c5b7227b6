import { basename } from 'node:path';
import { z } from 'zod';
import { LIMITS } from '../../base/limits';
import { readBytes } from '../../cli/files';
import type { Evaluator } from '../../evaluators/evaluator';
import type * as Api from '../../library/api';
import { functionEvaluator } from '../../library/function-evaluator';
import { openRun } from '../../library/open-run';
import { sessionOn } from '../../library/session';
import { SETTING_OPTIONS } from '../../library/setting-options';
import { IN_A_PROGRAM } from '../../problem/evaluators/program';
import { checked, confirmationSchema, optionsIn } from '../arguments';
import { byName } from '../function';
import { modelFrom } from '../models';
import type { OpenSearch, Wiring } from './search';

const OF_OPTIMIZE = ['evaluatorVersion', 'confirm', 'measureInFull'];

const argumentsSchema = z.object({
  evaluator_version: z.string().nullish(),
  confirm: confirmationSchema.nullish(),
  measure_in_full: z.array(z.int()).nullish(),
});

/** Opens a search over configs, which Python's function measures, or else a session's caller. */
export async function openConfigSearch(wiring: Wiring): Promise<OpenSearch> {
  const { opening, problem, channel, measure, common } = wiring;
  const { role, model, revise } = opening;
  if (role !== 'session' && role !== 'evaluate')
    throw new Error('This problem needs evaluate, a function that measures a config.');
  if (opening.task_model !== null) throw new Error('task_model is only for a prompt problem.');
  const given = Object.entries(
    optionsIn(opening.settings, [...SETTING_OPTIONS, ...(measure ? OF_OPTIMIZE : [])]),
  );
  const { evaluator_version: version, confirm, measure_in_full } = checked(argumentsSchema, opening.settings);
  if (confirm && !common.resume) throw new Error('confirm needs log, the run whose candidates are compared.');
  if (measure_in_full?.length && !common.resume)
    throw new Error('measure_in_full needs log, the run in which the candidates were stopped.');
  const ask: Api.Chat['ask'] = (text) => channel.call('chat', { text }).answer as Promise<string | null>;

  const opened = await openRun(problem, measure ? IN_A_PROGRAM : { manual: true }, {
    ...Object.fromEntries(given.filter(([name]) => !OF_OPTIMIZE.includes(name))),
    ...common,
    model: model === 'chat' ? { provider: model, ask } : model ? modelFrom(model) : undefined,
    trials: trialsFrom(wiring),
    revise: revise === 'ask' ? (revision) => channel.call('revise', revision).answer : revise,
  });
  const { run } = opened;
  if (!measure) return { run, session: sessionOn(opened, common.signal) };
  await opened.queueInFull(measure_in_full ?? []);
  // The page may revise the problem between two starts.
  const evaluator = (): Evaluator =>
    functionEvaluator(measure.measuring(run.state.problem), run.state.problem, version ?? undefined);
  return {
    run,
    models: () => ({ model: opened.model }),
    begin: () => opened.drive(evaluator(), confirm ?? undefined),
    search: () => opened.drive(evaluator()),
    withParts: (work) => opened.withParts(evaluator(), work),
  };
}

function trialsFrom({ opening: { trials }, problem, channel }: Wiring): Api.SearchOptions['trials'] {
  if (Array.isArray(trials)) {
    const listed = trials.map(({ config, result }) => ({ config, result: byName(result, problem) }));
    return listed as Api.SearchOptions['trials'];
  }
  const { path, ...reading } = trials;
  const onNote = (note: string): void => channel.notify('said', { text: `${path}: ${note}` });
  return { content: readBytes(path, LIMITS.tableBytes), name: basename(path), ...reading, onNote };
}
