import { LIMITS } from '../../base/limits';
import { counted, listOf, quote } from '../../base/wording';
import { failed } from '../../evaluators/result';
import { parseProblem } from '../../problem/checking/parse';
import { domainOf, type Parameter } from '../../problem/parameters/table';
import type { Config, Problem } from '../../problem/schema';
import type { Outcome, Trial } from '../../run/candidate';
import { describeFault } from '../documents/problem-file';
import {
  columnIndex,
  findColumn,
  numbersIn,
  parameterValuesIn,
  textsIn,
  type ColumnValues,
} from '../table/columns';
import { TableError, type Table } from '../table/table';
import { inferConditions, inferParameter, type ValuesByName } from './infer';
import { outcomesIn, type ObjectiveColumn } from './outcomes';
import { isObjective, type ColumnRole, type Sheet } from './sheet';

export interface ImportedTrials {
  readonly problem: Problem;
  readonly trials: readonly Trial[];
  /** What was skipped or assumed, in sentences for the user. */
  readonly notes: readonly string[];
}

const RESERVED = ['error', 'feedback', 'metrics', '__proto__'];

/** The trials, with a problem that is made to fit them. A person is its evaluator. Throws a `TableError`. */
export function withOwnProblem(sheet: Sheet, roles: readonly ColumnRole[], name: string): ImportedTrials {
  const { table } = sheet;
  const measured = table.columns.flatMap((column, index): ObjectiveColumn[] => {
    const goal = roles[index];
    if (goal === 'objective')
      throw new TableError(`Say whether ${quote(column)} is to be minimised or maximised.`);
    const objective = RESERVED.includes(column) ? `${column} value` : column;
    return goal === 'min' || goal === 'max' ? [{ objective: { name: objective, goal }, column: index }] : [];
  });
  const chosen = [...roles.keys()].filter((index) => roles[index] === 'parameter');
  refuseCount(measured.length, 'objective', LIMITS.objectives);
  refuseCount(chosen.length, 'parameter', LIMITS.parameters);

  const { outcomes, notes } = resultsOf(sheet, measured, roles);
  const columns = chosen
    .map((index) => ({
      name: table.columns[index] ?? '',
      ...(sheet.parameters ? cellsIn(table, index) : parameterValuesIn(table, index)),
    }))
    .filter(({ values }) => values.some((value) => value !== null));
  const settings: ValuesByName = new Map(columns.map((column) => [column.name, column.values]));
  const conditions = inferConditions(
    settings,
    outcomes.map(({ status }) => status === 'valid'),
  );
  const all: ValuesByName = new Map([...conditions.switches, ...settings]);
  const parameters = [...all].map(([key, values]) => {
    const parameter: Parameter = conditions.switches.has(key)
      ? { type: 'bool' }
      : inferParameter(values, sheet.parameters?.[key]);
    return [key, { ...parameter, when: conditions.when.get(key) ?? null }] as const;
  });
  const { problem, errors } = parseProblem({
    name: sheet.name ?? name,
    parameters: Object.fromEntries(parameters),
    objectives: measured.map(({ objective }) => objective),
    evaluator: { manual: true },
  });
  if (!problem)
    throw new TableError(
      `No problem can be made of these columns: ${errors.slice(0, 3).map(describeFault).join('; ')}.`,
    );
  return {
    problem,
    trials: trialsOf(sheet, all, outcomes),
    notes: [...table.notes, ...columns.flatMap((column) => column.notes), ...notes, ...conditions.notes],
  };
}

/** The trials as configs and results of a problem that exists. Columns are matched by name. Throws a `TableError`. */
export function forProblem(sheet: Sheet, problem: Problem): ImportedTrials {
  const { table } = sheet;
  const measured = problem.objectives.map((objective, index): ObjectiveColumn => {
    const unnamed = table.columns.flatMap((name, at) =>
      /^values?(?:_\d+)?$/.test(name) && isObjective(sheet.roles[at]) ? at : [],
    );
    const inOrder =
      sheet.kind === 'optuna' && unnamed.length === problem.objectives.length ? unnamed[index] : undefined;
    const column = inOrder ?? findColumn(table, objective.name);
    const goal = sheet.roles[column];
    if (sheet.declared && (goal === 'min' || goal === 'max') && goal !== objective.goal) {
      throw new TableError(
        `${quote(table.columns[column])} is to be ${goal}imised there, but ${quote(objective.name)} is to be ${objective.goal}imised here.`,
      );
    }
    return { objective, column };
  });
  const columns = Object.entries(problem.parameters).flatMap(([name, parameter]) => {
    const index = parameter.when ? columnIndex(table, name) : findColumn(table, name);
    return index === undefined ? [] : [{ name, index, ...valuesFor(parameter, table, index) }];
  });
  const used = new Set([...measured.map(({ column }) => column), ...columns.map(({ index }) => index)]);
  const roles = sheet.roles.map((role, index): ColumnRole =>
    used.has(index) ? 'ignore' : isObjective(role) ? 'metric' : role,
  );
  const { outcomes, notes } = resultsOf(sheet, measured, roles);
  const strangers = table.columns.filter((_, index) => roles[index] === 'parameter');
  const renamed = measured.filter(({ column }) => /^values?(?:_\d+)?$/.test(table.columns[column] ?? ''));
  return {
    problem,
    trials: trialsOf(sheet, new Map(columns.map(({ name, values }) => [name, values])), outcomes),
    notes: [
      ...table.notes,
      ...columns.flatMap((column) => column.notes),
      ...notes,
      ...renamed.map(
        ({ objective, column }) => `${quote(table.columns[column])} is read as ${quote(objective.name)}.`,
      ),
      ...(strangers.length > 0 ? [`The problem has no use for ${listOf(strangers, 8)}.`] : []),
    ],
  };
}

function valuesFor(parameter: Parameter, table: Table, index: number): ColumnValues {
  const { range, text, readCell } = domainOf(parameter);
  if (range) return numbersIn(table, index, () => undefined);
  const texts = textsIn(table, index);
  if (text) return { values: texts, notes: [] };
  const { values } = parameterValuesIn(table, index);
  return {
    values: readCell ? values.map((guess, row) => readCell(guess, texts[row]?.trim() ?? null)) : values,
    notes: [],
  };
}

function cellsIn({ rows }: Table, index: number): ColumnValues {
  return { values: rows.map(({ cells }) => cells[index] ?? null), notes: [] };
}

function resultsOf(
  sheet: Sheet,
  measured: readonly ObjectiveColumn[],
  roles: readonly ColumnRole[],
): ReturnType<typeof outcomesIn> {
  const { length } = sheet.trials;
  if (length > LIMITS.candidates) {
    throw new TableError(
      `It has ${counted(length, 'trial')}, and the limit is ${counted(LIMITS.candidates, 'candidate')} in a run.`,
    );
  }
  const { outcomes, notes } = outcomesIn(sheet.table, measured, roles);
  return {
    outcomes: outcomes.map((outcome, row) => {
      const failure = sheet.trials[row]?.failure;
      return failure ? failed('evaluate', failure) : outcome;
    }),
    notes,
  };
}

function trialsOf(sheet: Sheet, settings: ValuesByName, outcomes: readonly Outcome[]): Trial[] {
  return outcomes.map((outcome, row) => {
    const entries = [...settings].map(([name, values]) => [name, values[row] ?? null] as const);
    const config: Config = Object.fromEntries(entries.filter(([, value]) => value !== null));
    return { config, outcome, place: sheet.trials[row]?.place ?? '' };
  });
}

function refuseCount(count: number, noun: string, limit: number): void {
  if (count === 0)
    throw new TableError(`At least one column must be ${noun === 'objective' ? 'an' : 'a'} ${noun}.`);
  if (count > limit)
    throw new TableError(`${count} columns are ${noun}s, and the limit is ${counted(limit, noun)}.`);
}
