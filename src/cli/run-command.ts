import type { Command } from 'commander';
import { memoryLog } from '../run/journal';
import { DEFAULT_SETTINGS, settingsWith } from '../run/settings';
import { refuseUnsuitable } from '../search/commands';
import { describeEstimate, estimateRun } from '../search/estimate';
import { Run } from '../search/run';
import { drive } from './drive';
import { loadProblem } from './files';
import { createLog, notSaved } from './logs';
import { addModelFlags, connectionFrom, namesModel, type ModelFlags } from './model-flags';
import {
  addCallFlags,
  addCeilingFlags,
  addSearchFlags,
  settingsFrom,
  type SettingFlags,
} from './setting-flags';
import { say } from './terminal';

interface RunFlags extends SettingFlags, ModelFlags {
  readonly json?: boolean;
  readonly log?: string;
  readonly estimate?: boolean;
}

export function addRunCommand(program: Command): void {
  const command = program
    .command('run')
    .description('optimise a problem')
    .argument('<problem>', 'a problem file, in JSON or YAML')
    .option('--json', 'print the result as JSON, and nothing else, on standard output')
    .option('--log <file>', 'record the run in a new file, for "resume" and "export"')
    .option('--estimate', 'print what the run would take, and do not start it')
    .allowExcessArguments(false)
    .action(run);
  for (const addFlags of [addSearchFlags, addCeilingFlags, addModelFlags, addCallFlags]) addFlags(command);
}

async function run(path: string, flags: RunFlags): Promise<void> {
  const problem = loadProblem(path);
  const settings = settingsWith({
    proposer: namesModel(flags) ? 'model' : 'builtin',
    ...settingsFrom(flags, DEFAULT_SETTINGS),
  });
  refuseUnsuitable(settings, problem);
  if (flags.estimate) {
    const estimate = estimateRun(problem, settings);
    process.stdout.write(`${flags.json ? JSON.stringify(estimate) : describeEstimate(estimate)}\n`);
    return;
  }
  const connection = settings.proposer === 'model' ? connectionFrom(flags, process.env) : null;
  if (!connection && namesModel(flags)) say(`warning: the ${settings.proposer} proposer calls no model.`);

  const log = flags.log === undefined ? undefined : await createLog(flags.log);
  try {
    if (connection) say(describeEstimate(estimateRun(problem, settings)));
    if (connection && !log) say('hint: with --log FILE, an interrupted run resumes without paying twice.');
    const created = await Run.create(problem, settings, { log: log ?? memoryLog() }).catch(
      (error: unknown) => {
        throw log ? notSaved(log.path, error) : error;
      },
    );
    await drive(created, { connection, json: flags.json, log });
  } finally {
    await log?.close();
  }
}
