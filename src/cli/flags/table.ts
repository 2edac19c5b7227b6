import { basename } from 'node:path';
import { Option, type Command } from 'commander';
import { LIMITS } from '../../base/limits';
import { listOf } from '../../base/wording';
import { TableError, type TableOptions } from '../../formats/table/table';
import { forProblem, type ImportedTrials } from '../../formats/trials/convert';
import { withDatabaseAsJournal } from '../../formats/trials/optuna/database';
import { readSheet, type SheetOptions } from '../../formats/trials/read';
import type { Sheet } from '../../formats/trials/sheet';
import type { Problem } from '../../problem/schema';
import type { Trials } from '../../run/candidate';
import { BadInput } from '../exit';
import { readBytes } from '../files';
import { say } from '../output/terminal';
import { wholeFrom } from './numbers';

const FLAGS: Readonly<Record<keyof TableOptions, string>> = {
  separator: '--separator',
  decimal: '--decimal',
  headerLine: '--header-line',
  encoding: '--encoding',
};

export function addTableFlags(command: Command): void {
  command
    .optionsGroup('Tables (only where a file leaves doubt):')
    .option('--separator <mark>', 'between cells; "tab" for a tab', (mark) =>
      /^(?:tab|\\t)$/.test(mark) ? '\t' : mark,
    )
    .addOption(new Option('--decimal <mark>', 'in numbers').choices(['.', ',']))
    .option('--header-line <n>', 'the line of the column names; 0 for none', wholeFrom(0))
    .option('--encoding <name>', 'such as shift_jis or windows-1251');
}

export function addStudyFlag(command: Command): void {
  command.option('--study <name>', "which study of Optuna's journal or database");
}

/** Reads a table's file. Its notes are printed, and a fault names the file and the flag that would settle it. */
export function fromTable<Result extends { readonly notes: readonly string[] }>(
  path: string,
  read: (bytes: Uint8Array) => Result,
): Result {
  try {
    const result = read(readBytes(path, LIMITS.tableBytes));
    for (const note of result.notes) say(`${path}: ${note}`);
    return result;
  } catch (error) {
    throw faultIn(path, error);
  }
}

function faultIn(path: string, error: unknown): unknown {
  if (!(error instanceof TableError)) return error;
  return new BadInput(`${path}: ${error.message}${error.option ? ` See ${FLAGS[error.option]}.` : ''}`);
}

/** As `fromTable`, for a file of past trials, which may also be a database. */
export async function fromSheet(
  path: string,
  flags: SheetOptions,
  convert: (sheet: Sheet) => ImportedTrials,
): Promise<ImportedTrials> {
  try {
    const sheet = readSheet(await withDatabaseAsJournal(readBytes(path, LIMITS.tableBytes)), flags);
    if (sheet.studies && flags.study === undefined)
      throw new TableError(`It has several studies. Choose one with --study: ${listOf(sheet.studies)}.`);
    const imported = convert(sheet);
    for (const note of imported.notes) say(`${path}: ${note}`);
    return imported;
  } catch (error) {
    throw faultIn(path, error);
  }
}

/** Past trials, as those of this problem. */
export async function loadTrials(path: string, problem: Problem, flags: SheetOptions): Promise<Trials> {
  return {
    source: basename(path),
    trials: (await fromSheet(path, flags, (sheet) => forProblem(sheet, problem))).trials,
  };
}
