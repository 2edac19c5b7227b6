import type { Command } from 'commander';
import { describeEstimate } from '../../engine/estimate';
import { refuseIf } from '../../engine/refusal';
import type { SheetOptions } from '../../formats/trials/read';
import { factsOf } from '../../problem/evaluators/kinds';
import { isByChat } from '../../run/settings/chat';
import { usesModel } from '../../run/settings/proposers';
import { DEFAULT_SETTINGS } from '../../run/settings/settings';
import { estimateRun, newSettings, objectionTo } from '../../searches/run';
import { searchFor } from '../../searches/table';
import { chatSetting, warnOfApiFlags } from '../chat';
import { askToRunCode } from '../code';
import { drive } from '../drive';
import { BadInput } from '../exit';
import { loadProblem } from '../files';
import { addCommandFlags, type CommandFlags } from '../flags/command';
import {
  addModelFlags,
  addTaskModelFlags,
  connectionFrom,
  namesModel,
  taskConnectionFrom,
  type ModelFlags,
} from '../flags/model';
import { addQueueFlag, queueFrom, type QueueFlags } from '../flags/queue';
import { addRequireFlag, checkRequire, type RequireFlags } from '../flags/require';
import { addSettingFlags, RUN_GROUPS, settingsFrom, type SettingFlags } from '../flags/settings';
import { addNoteFlag } from '../flags/steering';
import { addStudyFlag, addTableFlags, loadTrials } from '../flags/table';
import { withNewRun } from '../logs';
import { print } from '../output/standard-output';
import { say } from '../output/terminal';
import { trust } from '../trust';

interface RunFlags extends SettingFlags, ModelFlags, CommandFlags, QueueFlags, RequireFlags, SheetOptions {
  readonly note?: string;
  readonly import?: string;
  readonly json?: boolean;
  readonly log?: string;
  readonly yes?: boolean;
  readonly estimate?: boolean;
}

export function addRunCommand(program: Command): void {
  const command = program
    .command('run')
    .description('optimise a problem')
    .argument('<problem>', 'a problem file, in JSON or YAML')
    .option('--json', 'print the result as JSON, and nothing else, on standard output')
    .option('--log <file>', 'record the run in a new file, for "resume" and "export"')
    .option(
      '--import <file>',
      "start from past trials, which cost no budget: a table, another tool's export, or Optuna's journal or database",
    )
    .option('--estimate', 'print what the run would take, and do not start it')
    .option('--yes', "let a command run a model's code with your rights, without asking")
    .action(run);
  addRequireFlag(command);
  addStudyFlag(command);
  addSettingFlags(command, RUN_GROUPS);
  addModelFlags(command);
  addTaskModelFlags(command);
  addNoteFlag(command);
  addCommandFlags(command);
  addQueueFlag(command);
  addTableFlags(command);
}

async function run(path: string, flags: RunFlags): Promise<void> {
  const problem = loadProblem(path);
  const search = searchFor(problem);
  const given = { ...settingsFrom(flags, search, DEFAULT_SETTINGS), ...chatSetting(flags) };
  const settings = newSettings(problem, given, namesModel(flags));
  const queue = queueFrom(flags, problem);
  refuseIf(objectionTo(settings, problem));
  refuseIf(flags.import !== undefined && search.objectionToImporting);
  checkRequire(flags, problem, settings);
  if (flags.estimate) {
    const estimate = estimateRun(problem, settings);
    print(`${flags.json ? JSON.stringify(estimate) : describeEstimate(estimate)}\n`);
    return;
  }
  const byChat = isByChat(settings);
  if (byChat && flags.log === undefined)
    throw new BadInput(
      "This run stops for each of your chat's replies, so it must wait in a file. Add --log FILE.",
    );
  if (byChat) warnOfApiFlags(flags);
  const connection = usesModel(settings.proposer) && !byChat ? connectionFrom(flags, process.env) : null;
  const taskConnection = search.usesTaskModel ? taskConnectionFrom(flags, connection, process.env) : null;
  if (!usesModel(settings.proposer) && namesModel(flags))
    say(`warning: the ${settings.proposer} proposer calls no model.`);

  const manual = factsOf(problem.evaluator).byHand;
  if (manual && flags.log === undefined)
    throw new BadInput(
      'This problem is measured by hand, so its candidates must wait in a file. Add --log FILE.',
    );
  const trials = flags.import === undefined ? undefined : await loadTrials(flags.import, problem, flags);
  await askToRunCode(problem, flags.yes);
  trust(problem);
  await withNewRun(problem, settings, flags.log, async (created, log) => {
    if (flags.note !== undefined) await created.steer({ type: 'note', text: flags.note });
    if (connection || byChat) say(describeEstimate(estimateRun(problem, settings)));
    const costly = connection !== null || factsOf(problem.evaluator).costly;
    if (costly && !log) say('hint: with --log FILE, an interrupted run resumes without paying twice.');
    await drive(created, { connection, taskConnection, flags, trials, log, queue });
  });
}
