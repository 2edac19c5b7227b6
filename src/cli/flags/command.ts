import type { Command } from 'commander';
import { join, parse, resolve } from 'node:path';
import type { CommandOptions } from '../../evaluators/command/node/evaluator';
import { isExport } from '../own-exports';
import { stateFolder } from '../state-folder';

export interface CommandFlags {
  readonly artifacts?: string;
  readonly keepWork?: boolean;
  readonly directory?: string;
}

export function addCommandFlags(command: Command): void {
  command
    .optionsGroup('Command evaluators:')
    .option(
      '--artifacts <folder>',
      "where each evaluation's input and output is kept (default: beside the log, or else in the state folder)",
    )
    .option('--keep-work', "keep each evaluation's copy of the directory there too");
}

export function commandOptions(
  { artifacts, keepWork, directory }: CommandFlags,
  log?: string,
): CommandOptions {
  const usual =
    log === undefined ? stateFolder('artifacts') : join(parse(log).dir, `${parse(log).name}.artifacts`);
  return { artifacts: resolve(artifacts ?? usual), keepWork, directory, log, isExport };
}
