import { statSync } from 'node:fs';
import { Option, type Command } from 'commander';
import { KIND_NAMES } from '../../../config-files/names';
import { looksLikeLog } from '../../../formats/log/read';
import { BadInput } from '../../exit';
import { causeOf, isDiskFault } from '../../../base/errors';
import { startOf } from '../../files';
import { candidateIds, target, wholeFrom } from '../../flags/numbers';
import { damageRefusal, peekAtLog, warnOfLoss } from '../../logs';
import { print } from '../../output/standard-output';
import { writeWholeFile } from '../../write-file';
import { contentOf, FORMATS, type ContentFlags } from './content';
import { noteExport } from '../../own-exports';

interface ExportFlags extends ContentFlags {
  readonly beforeDamage?: boolean;
}

export function addExportCommand(program: Command): void {
  program
    .command('export')
    .description(
      "write a run's front, a report, a chart, a journal for Optuna, a config in your own file, or code",
    )
    .argument('<log>', 'a run log, which may be in use')
    .addOption(new Option('--format <name>', 'what to write').choices(FORMATS).makeOptionMandatory())
    .option('--all', 'every candidate, also those that failed')
    .addOption(
      new Option('--best', 'only the best: the most balanced config, or the top prompt').conflicts('all'),
    )
    .addOption(new Option('--shortlist', 'the candidates on the shortlist').conflicts(['all', 'best']))
    .addOption(
      new Option('--ids <ids>', 'these candidates, such as 4,9')
        .argParser(candidateIds)
        .conflicts(['all', 'best', 'shortlist']),
    )
    .option(
      '--limit <name=value>',
      'only members of the front that are at least this good; repeat it for more',
      target,
    )
    .option('--weight <name=value>', 'how much an objective counts for the best (default: 1)', target)
    .option('--generation <n>', 'the run up to the end of this generation (default: all of it)', wholeFrom(0))
    .option('--axes <x,y>', 'for a chart (default: the first two objectives)')
    .option('--like <file>', 'for "config": your own file, to be written with the best values in it')
    .addOption(
      new Option(
        '--kind <name>',
        'for "config": the kind of that file (default: told by its name and text)',
      ).choices(KIND_NAMES),
    )
    .option('--out <file>', 'default: standard output. For "files", a folder')
    .option('--before-damage', 'from a damaged log, export what precedes the damage')
    .action(exportLog);
}

async function exportLog(path: string, flags: ExportFlags): Promise<void> {
  if (flags.format === 'png' && flags.out === undefined && process.stdout.isTTY)
    throw new BadInput('A picture needs --out FILE.');
  const reading = peekAtLog(path);
  if (reading.damage && !flags.beforeDamage) throw damageRefusal(path, reading, 'add --before-damage.');
  warnOfLoss(path, reading);
  const content = await contentOf(reading, flags);
  if (content === null) return;
  // A config in the user's own file may well be what the command reads.
  if (flags.format !== 'config') noteExport(content);
  if (flags.out === undefined) print(content);
  else writeExport(flags.out, content, path);
}

function writeExport(path: string, content: string | Uint8Array, source: string): void {
  try {
    if (isLog(path, source)) throw new Error('it is a run log, and a log is never overwritten');
    writeWholeFile(path, content);
  } catch (error) {
    const Fault = isDiskFault(error) ? Error : BadInput;
    throw new Fault(`${path}: ${causeOf(error)}`, { cause: error });
  }
}

/** The log that is being exported, under any name, or another run's. */
function isLog(path: string, source: string): boolean {
  const file = statSync(path, { throwIfNoEntry: false, bigint: true });
  if (!file?.isFile()) return false;
  const { dev, ino } = statSync(source, { bigint: true });
  return (file.dev === dev && file.ino === ino) || looksLikeLog(startOf(path));
}
