import { dirname, resolve } from 'node:path';
import { say } from '../../cli/output/terminal';
import type { Models, Parts } from '../../engine/context';
import type * as Api from '../../library/api';
import { openPromptRun } from '../../library/prompt/open-run';
import { PROMPT_OPTION_SETTINGS } from '../../library/prompt/options';
import { readFromDisk } from '../../library/prompt/read-file';
import { SETTING_OPTIONS } from '../../library/setting-options';
import type { Stop } from '../../run/limits/stop';
import { optionsIn } from '../arguments';
import { modelFrom, taskModelFrom } from '../models';
import type { OpenSearch, Wiring } from './search';

const KNOWN = [
  ...SETTING_OPTIONS,
  ...Object.keys(PROMPT_OPTION_SETTINGS),
  'evaluatorVersion',
  'note',
  'edit',
  'withdrawEdits',
  'test',
];

/** Opens prompt evolution, with Python's function as the pipeline or as the scorer, if there is one. */
export async function openPromptSearch({ opening, problem, measure, common }: Wiring): Promise<OpenSearch> {
  const { role, model: given, task_model: task } = opening;
  if (role === 'session') throw new Error('A prompt problem runs only in optimize.');
  if (given === null || given === 'chat')
    throw new Error('A prompt problem needs model, a paretoscope.Model that reflects. A chat will not do.');
  if (opening.revise !== false || 'path' in opening.trials || opening.trials.length > 0)
    throw new Error('A prompt problem takes neither revise nor trials.');
  const model = modelFrom(given);
  const folder = typeof opening.problem === 'string' ? dirname(opening.problem) : '.';
  const options: Api.PromptOptions = {
    ...optionsIn(opening.settings, KNOWN),
    ...common,
    ...(measure && role && { [role]: measure.measuring(problem) }),
    model,
    taskModel: task === null ? undefined : taskModelFrom(task, model),
    readFile: (path) => readFromDisk(resolve(folder, path)),
  };
  const opened = await openPromptRun(problem, options);
  const { run } = opened;
  for (const warning of opened.result().warnings) say(`warning: ${warning}`);

  let models: Models = {};
  const withParts = (work: (parts: Parts) => Promise<Stop>): Promise<Stop> =>
    opened.withParts((parts) => {
      models = parts;
      return work(parts);
    });
  return {
    run,
    models: () => models,
    begin: () => withParts((parts) => (options.test ? run.test(parts) : run.start(parts))),
    search: () => withParts((parts) => run.start(parts)),
    withParts,
  };
}
