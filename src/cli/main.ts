#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { messageOf } from '../base/wording';
import { RunRefused } from '../engine/refusal';
import { addCompareCommand } from './commands/compare/command';
import { addExportCommand } from './commands/export/command';
import { addImportCommand } from './commands/import';
import { addResumeCommand } from './commands/resume';
import { addRunCommand } from './commands/run';
import { addServeCommand } from './commands/serve/command';
import { addTryCommand } from './commands/try';
import { addWorkbench } from './commands/workbench';
import { addWorkerCommand } from './commands/worker';
import { BadInput, EXIT } from './exit';
import { print, reportOutputFault } from './output/standard-output';
import { say } from './output/terminal';

const program = new Command('paretoscope')
  .description(
    'Optimise things that are costly to measure and have more than one goal. With no command, serves the workbench.',
  )
  .version(version)
  .helpCommand(true)
  .enablePositionalOptions()
  .configureOutput({ writeOut: print })
  .exitOverride();
addRunCommand(program);
addTryCommand(program);
addResumeCommand(program);
addCompareCommand(program);
addImportCommand(program);
addExportCommand(program);
addServeCommand(program);
addWorkerCommand(program);
// The workbench comes last, since a later command would inherit its tolerance of stray arguments.
addWorkbench(program);

process.stdout.on('error', reportOutputFault);
// Progress that can't be written, as on a full disk, must not end a run before its results are rescued.
process.stderr.on('error', () => undefined);

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? EXIT.done : EXIT.badInput;
  } else {
    say(`error: ${messageOf(error)}`);
    process.exitCode =
      error instanceof BadInput || error instanceof RunRefused ? EXIT.badInput : EXIT.stopped;
  }
}
