import type { Command } from 'commander';
import { memoryLog } from '../run/journal';
import { DEFAULT_SETTINGS, settingsWith } from '../run/settings';
import { Run } from '../search/run';
import { drive } from './drive';
import { loadProblem } from './files';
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
}

export function addRunCommand(program: Command): void {
  const command = program
    .command('run')
    .description('optimise a problem')
    .argument('<problem>', 'a problem file, in JSON or YAML')
    .option('--json', 'print the result as JSON, and nothing else, on standard output')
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
  const connection = settings.proposer === 'model' ? connectionFrom(flags, process.env) : null;
  if (!connection && namesModel(flags)) say(`warning: the ${settings.proposer} proposer calls no model.`);
  await drive(await Run.create(problem, settings, { log: memoryLog() }), connection, flags);
}
