import { basename } from 'node:path';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { own } from '../../base/json';
import { LIMITS } from '../../base/limits';
import { listOf } from '../../base/wording';
import { isAnswered } from '../../formats/table/columns';
import type { Answers, Question, Remarks } from '../../formats/table/questions';
import { TableError } from '../../formats/table/table';
import { forProblem, type ImportedTrials } from '../../formats/trials/convert';
import { withDatabaseAsJournal } from '../../formats/trials/optuna/database';
import { readSheet, type SheetOptions } from '../../formats/trials/read';
import type { Sheet } from '../../formats/trials/sheet';
import type { Problem } from '../../problem/schema';
import type { Trials } from '../../run/candidate';
import { BadInput } from '../exit';
import { readBytes } from '../files';
import { asArgument, say } from '../output/terminal';
import { wholeFrom } from './numbers';

const FLAGS: Readonly<Record<NonNullable<TableError['option']>, string>> = {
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
    .option('--encoding <name>', 'such as shift_jis or windows-1251')
    .option(
      '--read-as <column=how>',
      '"text", "number", or the unit of its numbers; repeat it for more',
      readAs,
    )
    .option('--failed-if <column=value>', 'a value that marks a failure; repeat it for more', failedIf)
    .addOption(new Option('--summary-rows <what>', 'last rows such as "max"').choices(['skip', 'keep']));
}

function readAs(text: string, earlier: Answers['readAs']): Answers['readAs'] {
  const [, column, how] = /^(.+)=([^=]+)$/.exec(text) ?? [];
  if (!column || !how)
    throw new InvalidArgumentError('It must be COLUMN=HOW, such as version=text or latency=s.');
  return { ...earlier, [column]: how.trim() };
}

function failedIf(text: string, earlier: Answers['failedIf'] = {}): Answers['failedIf'] {
  const [, column, value = ''] = /^([^=]+)=(.*)$/.exec(text) ?? [];
  if (!column) throw new InvalidArgumentError('It must be COLUMN=VALUE, such as status=no.');
  return { ...earlier, [column]: [...(own(earlier, column) ?? []), value.trim()] };
}

/** What is assumed, and the flags that answer the question. */
function howToAnswer(question: Question): string {
  const flagFor = (answer: string): string => {
    if (question.option === 'summaryRows') return `--summary-rows ${answer}`;
    return `${question.option === 'readAs' ? '--read-as' : '--failed-if'} ${asArgument(`${question.column}=${answer}`)}`;
  };
  const assumed = [question.assumed ?? []].flat();
  const labels = question.choices.flatMap(([answer, label]) => (assumed.includes(answer) ? label : []));
  const others = question.choices.flatMap(([answer]) => (assumed.includes(answer) ? [] : flagFor(answer)));
  if (question.assumed === undefined) return `Answer with ${others.join(' or ')}.`;
  const remedy =
    question.option === 'failedIf' ? `${flagFor('VALUE')} for each` : others.join(' or ') || flagFor('UNIT');
  return `Assumed: ${labels.join(', ') || 'none'}. Otherwise give ${remedy}.`;
}

export function addStudyFlag(command: Command): void {
  command.option('--study <name>', "which study of Optuna's journal or database");
}

/** Reads a table's file. Its notes and open questions are printed, and a fault names the file and the flag that would settle it. */
export function fromTable<Result extends Remarks>(
  path: string,
  read: (bytes: Uint8Array) => Result,
  answers: Answers = {},
): Result {
  try {
    const result = read(readBytes(path, LIMITS.tableBytes));
    sayRemarks(path, result, answers);
    return result;
  } catch (error) {
    throw faultIn(path, error);
  }
}

function sayRemarks(path: string, { notes, questions = [] }: Remarks, answers: Answers): void {
  for (const note of notes) say(`${path}: ${note}`);
  for (const question of questions)
    if (!isAnswered(question, answers)) say(`${path}: ${question.text} ${howToAnswer(question)}`);
}

function faultIn(path: string, error: unknown): unknown {
  if (!(error instanceof TableError)) return error;
  const remedy = error.question ? howToAnswer(error.question) : error.option && `See ${FLAGS[error.option]}.`;
  return new BadInput(`${path}: ${error.message}${remedy ? ` ${remedy}` : ''}`);
}

/** As `fromTable`, for a reader that gets the file's contents in its own way. */
export async function reporting<Result extends Remarks>(
  path: string,
  read: () => Result | Promise<Result>,
  answers: Answers = {},
): Promise<Result> {
  try {
    const result = await read();
    sayRemarks(path, result, answers);
    return result;
  } catch (error) {
    throw faultIn(path, error);
  }
}

/** Reads a file of past trials, which may also be a database. */
export function fromSheet(
  path: string,
  flags: SheetOptions,
  convert: (sheet: Sheet) => ImportedTrials,
): Promise<ImportedTrials> {
  return reporting(
    path,
    async () => {
      const sheet = readSheet(await withDatabaseAsJournal(readBytes(path, LIMITS.tableBytes)), flags);
      if (sheet.studies && flags.study === undefined)
        throw new TableError(`It has several studies. Choose one with --study: ${listOf(sheet.studies)}.`);
      return convert(sheet);
    },
    flags,
  );
}

/** Past trials, as those of this problem. */
export async function loadTrials(path: string, problem: Problem, flags: SheetOptions): Promise<Trials> {
  return {
    source: basename(path),
    trials: (await fromSheet(path, flags, (sheet) => forProblem(sheet, problem, flags))).trials,
  };
}
