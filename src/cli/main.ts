#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { messageOf } from '../problem/wording';
import { RunRefused } from '../search/run';
import { addCompareCommand } from './compare/command';
import { BadInput, EXIT } from './exit';
import { addExportCommand } from './export/command';
import { causeOf } from './files';
import { addImportCommand } from './import-command';
import { addWorkerCommand } from './queue/command';
import { addResumeCommand } from './resume-command';
import { addRunCommand } from './run-command';
import { addServeCommand } from './serve/command';
import { say } from './terminal';
import { addTryCommand } from './try-command';
import { addWorkbench } from './workbench';

const program = new Command('paretoscope')
  .description(
    'Optimise things that are costly to measure and have more than one goal. With no command, serves the workbench.',
  )
  .version(version)
  .helpCommand(true)
  .enablePositionalOptions()
  .exitOverride();
addWorkbench(program);
addRunCommand(program);
addTryCommand(program);
addResumeCommand(program);
addCompareCommand(program);
addImportCommand(program);
addExportCommand(program);
addServeCommand(program);
addWorkerCommand(program);

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader that has seen enough, such as `head`, is no error.
  if (error.code === 'EPIPE') return;
  say(`error: The result could not be written: ${causeOf(error)}.`);
  process.exitCode = EXIT.stopped;
});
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
