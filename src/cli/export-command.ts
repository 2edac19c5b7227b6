import { statSync, writeFileSync } from 'node:fs';
import { Option, type Command } from 'commander';
import { EXPORT_FORMATS, exportCandidates, type ExportFormat } from '../formats/export';
import { logLine, looksLikeLog } from '../formats/log';
import { redactedLog } from '../formats/prompt/redact';
import { BadInput } from './exit';
import { causeOf, isDiskFault, startOf } from './files';
import { damageRefusal, peekAtLog, warnOfLoss } from './logs';
import { say } from './terminal';

interface ExportFlags {
  readonly format: ExportFormat | 'redacted';
  readonly all?: boolean;
  readonly best?: boolean;
  readonly out?: string;
  readonly beforeDamage?: boolean;
}

export function addExportCommand(program: Command): void {
  program
    .command('export')
    .description("write a run's front, its best candidate or all of them")
    .argument('<log>', 'a run log, which may be in use')
    .addOption(
      new Option('--format <name>', 'what to write; "redacted" is a prompt run\'s log without its data')
        .choices([...EXPORT_FORMATS, 'redacted'])
        .makeOptionMandatory(),
    )
    .option('--all', 'every candidate, also those that failed')
    .addOption(
      new Option('--best', 'only the best: the most balanced config, or the top prompt').conflicts('all'),
    )
    .option('--out <file>', 'default: standard output')
    .option('--before-damage', 'from a damaged log, export what precedes the damage')
    .allowExcessArguments(false)
    .action(exportLog);
}

function exportLog(path: string, { format, all, best, out, beforeDamage }: ExportFlags): void {
  const reading = peekAtLog(path);
  if (reading.damage && !beforeDamage) throw damageRefusal(path, reading, 'add --before-damage.');
  warnOfLoss(path, reading);
  const { state } = reading;
  if (!all && state.front.length === 0) say('warning: no candidate is valid. --all exports the failures.');
  if (format === 'redacted' && !state.evolution)
    throw new BadInput('Only the log of a prompt run can be redacted.');
  const text =
    format === 'redacted'
      ? redactedLog(reading.events).map(logLine).join('')
      : exportCandidates(state, all ? 'all' : best ? 'best' : 'front', format);
  if (out === undefined) process.stdout.write(text);
  else writeExport(out, text, path);
}

function writeExport(path: string, text: string, source: string): void {
  try {
    if (isLog(path, source)) throw new Error('it is a run log, and a log is never overwritten');
    writeFileSync(path, text);
  } catch (error) {
    const Fault = isDiskFault(error) ? Error : BadInput;
    throw new Fault(`${path}: ${causeOf(error)}`, { cause: error });
  }
}

/** The log that is being exported, under any name, or another run's. */
function isLog(path: string, source: string): boolean {
  const target = statSync(path, { throwIfNoEntry: false, bigint: true });
  if (!target?.isFile()) return false;
  const { dev, ino } = statSync(source, { bigint: true });
  return (target.dev === dev && target.ino === ino) || looksLikeLog(startOf(path));
}
