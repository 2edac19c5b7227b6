import { readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, parse } from 'node:path';
import type { Command } from 'commander';
import { own } from '../../base/json';
import { LIMITS } from '../../base/limits';
import { listOf, quote } from '../../base/wording';
import {
  FOREIGN_RUNS,
  isForeign,
  isForeignRun,
  mayBeForeign,
  readForeignRun,
  type NamedFile,
} from '../../formats/log/foreign';
import { findColumn } from '../../formats/table/columns';
import { TableError } from '../../formats/table/table';
import { forProblem, withOwnProblem, type ImportedTrials } from '../../formats/trials/convert';
import { guessGoal } from '../../formats/trials/guess';
import type { SheetOptions } from '../../formats/trials/read';
import { isObjective, type ColumnRole, type Sheet } from '../../formats/trials/sheet';
import { columnKnownAs } from '../../formats/trials/tools/aliases';
import { TOOL_NAMES } from '../../formats/trials/tools/table';
import { describeGoal, type Values } from '../../problem/objectives';
import { describeRequirements, withLimits } from '../../problem/requirements';
import { settingsToExplore } from '../../run/settings/settings';
import { fold } from '../../searches/fold';
import { drive, printResult } from '../drive';
import { BadInput } from '../exit';
import { loadProblem, readBytes } from '../files';
import { target } from '../flags/numbers';
import { addRequirementFlag, type RequirementFlags } from '../flags/requirements';
import { addStudyFlag, addTableFlags, fromSheet, reporting } from '../flags/table';
import { logWith, withNewRun } from '../logs';
import { asArgument, say } from '../output/terminal';
import { trust } from '../trust';

const NAMED_ROLES = ['min', 'max', 'target', 'parameter', 'metric', 'ignore'] as const;

interface ImportFlags
  extends
    SheetOptions,
    Pick<RequirementFlags, 'requirement'>,
    Partial<Readonly<Record<Exclude<(typeof NAMED_ROLES)[number], 'target'>, readonly string[]>>> {
  readonly target?: Values;
  readonly problem?: string;
  readonly log?: string;
  readonly json?: boolean;
}

export function addImportCommand(program: Command): void {
  const more = (name: string, earlier: readonly string[] = []): string[] => [...earlier, name];
  const command = program
    .command('import')
    .description(`read past trials from a table or another tool's export, or read ${FOREIGN_RUNS}`)
    .argument(
      '<file>',
      `CSV, TSV, JSON Lines, Optuna's journal or database, or an export of ${TOOL_NAMES.join(', ')}`,
    )
    .option('--min <column>', 'an objective to minimise; repeat it for more', more)
    .option('--max <column>', 'an objective to maximise; repeat it for more', more)
    .option('--target <column=value>', 'an objective to bring near to a value; repeat it for more', target)
    .option('--parameter <column>', 'a parameter that was taken for something else', more)
    .option('--metric <column>', 'a number to show, but not to optimise', more)
    .option('--ignore <column>', 'a column to leave out', more)
    .option('--problem <file>', "take the parameters, objectives and evaluator from a problem's file")
    .option('--log <file>', 'record them as a run in a new file, to open in the workbench or to resume')
    .option('--json', 'print the result as JSON, and nothing else, on standard output')
    .action(importFile);
  addRequirementFlag(command);
  addStudyFlag(command);
  addTableFlags(command);
}

async function importFile(path: string, flags: ImportFlags): Promise<void> {
  const foreign = foreignFilesAt(path);
  if (foreign.length > 0) return importRun(path, foreign, flags);
  const given = flags.problem === undefined ? null : loadProblem(flags.problem);
  if (given && (flags.requirement || NAMED_ROLES.some((role) => flags[role])))
    throw new BadInput('With --problem, its file says what each column is, and what is required.');
  const { problem, trials } = await fromSheet(path, flags, (sheet) =>
    given ? forProblem(sheet, given, flags) : withFlags(sheet, flags, parse(path).name),
  );
  const goals = problem.objectives.map(
    (objective) => `${quote(objective.name)} (${describeGoal(objective)})`,
  );
  say(`Parameters: ${listOf(Object.keys(problem.parameters))}. Objectives: ${goals.join(', ')}.`);
  if (problem.requirements?.length) say(`Requirements: ${describeRequirements(problem.requirements)}.`);
  trust(problem);
  await withNewRun(problem, settingsToExplore(problem), flags.log, (run, log) =>
    drive(run, {
      connection: null,
      flags,
      log,
      trials: { source: basename(path), trials },
      onlyImports: true,
    }),
  );
}

/** The files of another tool's run: the one that is named, or those of its folder if it is only a part. */
function foreignFilesAt(path: string): NamedFile[] {
  const read = (file: string): NamedFile => ({
    name: basename(file),
    bytes: readBytes(file, LIMITS.tableBytes),
  });
  const inFolder = (folder: string): NamedFile[] =>
    readdirSync(folder)
      .filter(mayBeForeign)
      .map((name) => join(folder, name))
      .filter((file) => statSync(file).isFile() && statSync(file).size <= LIMITS.tableBytes)
      .map(read)
      .filter(isForeign);
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) {
    const files = inFolder(path);
    if (files.length === 0)
      throw new BadInput(`${path} is a folder, but no run of GEPA. Name the file of trials in it.`);
    return files;
  }
  const file = read(path);
  if (isForeignRun(file)) return [file];
  return isForeign(file) ? inFolder(dirname(path)).filter((other) => !isForeignRun(other)) : [];
}

async function importRun(
  path: string,
  files: readonly NamedFile[],
  { log, json }: ImportFlags,
): Promise<void> {
  const { events } = await reporting(
    path,
    () => readForeignRun(files, Date.now()) ?? { events: [], notes: [] },
  );
  if (log !== undefined) await (await logWith(log, events)).close();
  const state = fold(events);
  if (state.stop) printResult(state, state.stop, { json });
}

/** A column that `--requirement` names is a result, whatever it was taken for. */
function withFlags(sheet: Sheet, flags: ImportFlags, name: string): ImportedTrials {
  const { table, requirements = [] } = sheet;
  const limits = (flags.requirement ?? []).map((limit) => ({
    ...limit,
    name: table.columns[columnKnownAs(sheet, limit.name) ?? findColumn(table, limit.name)] ?? limit.name,
  }));
  const roles = rolesFor(sheet, flags).map((role, index) =>
    !isObjective(role) && limits.some((limit) => limit.name === table.columns[index]) ? 'metric' : role,
  );
  const named = Object.entries(flags.target ?? {}).map(
    ([column, value]) =>
      [table.columns[columnKnownAs(sheet, column) ?? findColumn(table, column)] ?? column, value] as const,
  );
  const targets = { ...sheet.targets, ...Object.fromEntries(named) };
  return withOwnProblem(
    { ...sheet, requirements: withLimits(requirements, limits), targets },
    roles,
    name,
    flags,
  );
}

/** Nothing is optimised on a guess: an objective is named by a flag, or by the file itself. */
function rolesFor(sheet: Sheet, flags: ImportFlags): ColumnRole[] {
  const { table, roles: guessed, declared, tool, bookkeeping, targets = {} } = sheet;
  const named = new Map<number, ColumnRole>();
  for (const role of NAMED_ROLES) {
    for (const name of role === 'target' ? Object.keys(flags.target ?? {}) : (flags[role] ?? [])) {
      const index = columnKnownAs(sheet, name) ?? findColumn(table, name);
      if ((named.get(index) ?? role) !== role)
        throw new TableError(`${quote(name)} is given to both --${named.get(index)} and --${role}.`);
      named.set(index, role);
    }
  }
  const chosen = [...named.values()].some(isObjective);
  if (!chosen && (!declared || guessed.includes('objective'))) {
    const guess = table.columns.flatMap((name, index) => {
      const role = guessed[index];
      if (role === 'target') return `--target ${asArgument(`${name}=${own(targets, name)}`)}`;
      return isObjective(role)
        ? `--${role === 'objective' ? (guessGoal(name) ?? 'min') : role} ${asArgument(name)}`
        : [];
    });
    const columns = table.columns.filter((_, index) => !bookkeeping?.[index]);
    throw new TableError(
      `${tool ? `This export of ${tool}` : 'The file'} does not say what to minimise and what to maximise. Add flags such as: ${guess.join(' ') || '--min NAME --max NAME'}\nFor a value to come near to, give --target NAME=VALUE. Or give --problem FILE.\nIts columns are ${listOf(columns, 40)}.`,
    );
  }
  return guessed.map((role, index) => {
    const passedOver = chosen && isObjective(role);
    return named.get(index) ?? (passedOver ? (declared || tool ? 'metric' : 'parameter') : role);
  });
}
