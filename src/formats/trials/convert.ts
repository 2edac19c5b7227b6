import { mapValues, own, type Json } from '../../base/json';
import { LIMITS } from '../../base/limits';
import { counted, listOf, quote } from '../../base/wording';
import { parseProblem } from '../../problem/checking/parse';
import { domainOf, type Parameter } from '../../problem/parameters/table';
import type { Requirement } from '../../problem/requirements';
import type { Config, Problem } from '../../problem/schema';
import type { Outcome, Trial } from '../../run/candidate';
import { describeFault } from '../documents/problem-file';
import { findQuantity, quantityIndex } from '../table/columns';
import { remarksOf, type Answers, type Remarks } from '../table/questions';
import { TableError } from '../table/table';
import { splitUnit } from '../table/notation/units';
import { inferConditions, inferParameter, type ValuesByName } from './infer';
import { outcomesIn, withAnsweredRoles, withoutUnended, type ObjectiveColumn } from './outcomes';
import { cellsIn, quantitiesOf, quantityOf, valuesFor, withNullChoices } from './parameter-columns';
import { failForeignMisses, requiredColumns, type RequiredColumn } from './required-columns';
import { isObjective, type ColumnRole, type Sheet } from './sheet';
import { withNames } from './tools/aliases';
import { withNoneChoices, withNoneFor } from './tools/none';

export interface ImportedTrials extends Required<Remarks> {
  readonly problem: Problem;
  readonly trials: readonly Trial[];
}

/** Optuna's names for an objective that has none of its own. */
const UNNAMED_OBJECTIVE = /^(?:values?(?:_\d+)?|Value|Objective \d+)$/;
/** An evaluator's result has keys with these names, so an objective can't. */
const RESERVED = ['error', 'feedback', 'metrics', '__proto__'];

/** Reads the trials, and infers a problem that fits them and is measured by hand. Throws a `TableError`. */
export function withOwnProblem(
  given: Sheet,
  chosenRoles: readonly ColumnRole[],
  name: string,
  answers: Answers = {},
): ImportedTrials {
  const roles = withAnsweredRoles(given.table, chosenRoles, answers);
  const sheet = withoutUnended(given, roles);
  const { table } = sheet;
  const measured = table.columns.flatMap((column, index): ObjectiveColumn[] => {
    const goal = roles[index];
    if (goal === 'objective')
      throw new TableError(`Say whether ${quote(column)} is to be minimised or maximised.`);
    const objective = RESERVED.includes(column) ? `${column} value` : column;
    if (goal === 'min' || goal === 'max') return [{ objective: { name: objective, goal }, column: index }];
    if (goal !== 'target') return [];
    const target = own(sheet.targets ?? {}, column);
    if (target === undefined) throw new TableError(`Say which value ${quote(column)} is to come near to.`);
    return [{ objective: { name: objective, goal, target }, column: index }];
  });
  const chosen = [...roles.keys()].filter((index) => roles[index] === 'parameter');
  refuseCount(measured.length, 'objective', LIMITS.objectives);
  refuseCount(chosen.length, 'parameter', LIMITS.parameters);

  // A column that is no longer a result takes its requirement with it.
  const limited = limitedColumns(sheet).filter(
    ({ column }) => roles[column] === 'metric' || isObjective(roles[column]),
  );
  const required = limited.filter(({ column }) => roles[column] === 'metric');
  const requirements = limited.map(({ column, ...requirement }) => ({
    ...requirement,
    name: measured.find((one) => one.column === column)?.objective.name ?? requirement.name,
  }));
  const { outcomes, units, ...remarks } = outcomesIn(sheet, measured, roles, required, answers);
  const columns = chosen
    .map((index) => ({
      name: table.columns[index] ?? '',
      ...(sheet.parameters ? cellsIn(table, index) : withNullChoices(table, index, answers)),
    }))
    .filter(({ values }) => values.some((value) => value !== null));
  const written: ValuesByName = new Map(columns.map((column) => [column.name, column.values]));
  const { valuesByName, notes: aboutNone } = withNoneChoices(sheet, written, outcomes);
  const conditions = inferConditions(valuesByName, outcomes);
  const all: ValuesByName = new Map([...conditions.switches, ...valuesByName]);
  const inferred = mapValues(Object.fromEntries(all), (values, key): Parameter =>
    conditions.switches.has(key) ? { type: 'bool' } : inferParameter(values, sheet.parameters?.[key]),
  );
  const parameters = mapValues(inferred, (parameter, key) => {
    const when = conditions.when.get(key);
    // A cell may spell a choice in its own way, such as None for null.
    const asChoices = (cells: readonly Json[], other: string): readonly Json[] => {
      const parent = own(inferred, other);
      return parent ? cells.map(domainOf(parent).read) : cells;
    };
    const unit = own(table.units ?? {}, key);
    return { ...parameter, ...(unit && { unit }), when: when ? mapValues(when, asChoices) : null };
  });
  const { problem, errors } = parseProblem({
    name: sheet.name ?? name,
    parameters,
    objectives: measured.map(({ objective }, at) => {
      const unit = units[at];
      return unit && unit !== splitUnit(objective.name).unit ? { ...objective, unit } : objective;
    }),
    ...(requirements.length > 0 && { requirements }),
    evaluator: { manual: true },
  });
  const causes = errors.slice(0, 3).map(describeFault).join('; ');
  if (!problem) throw new TableError(`No problem can be made of these columns: ${causes}.`);
  return {
    problem,
    trials: trialsOf(sheet, all, outcomes),
    ...remarksOf(table, ...columns, remarks, { notes: aboutNone }, conditions),
  };
}

/** The trials as configs and results of a problem that exists. Columns are matched by name. Throws a `TableError`. */
export function forProblem(given: Sheet, problem: Problem, answers: Answers = {}): ImportedTrials {
  const sheet = withRolesFor(withNames(given, problem), problem, answers);
  const { table } = sheet;
  const measured = problem.objectives.map((objective, index): ObjectiveColumn => {
    const unnamed = table.columns.flatMap((name, at) =>
      UNNAMED_OBJECTIVE.test(name) && isObjective(sheet.roles[at]) ? at : [],
    );
    const inOrder = sheet.tool && unnamed.length === problem.objectives.length ? unnamed[index] : undefined;
    const column = inOrder ?? findQuantity(table, objective);
    const goal = sheet.roles[column];
    const isOpposite =
      (goal === 'min' && objective.goal === 'max') || (goal === 'max' && objective.goal === 'min');
    if (sheet.declared && isOpposite) {
      throw new TableError(
        `${quote(table.columns[column])} is to be ${goal}imised there, but ${quote(objective.name)} is to be ${objective.goal}imised here.`,
      );
    }
    return { objective, column, wanted: objective };
  });
  const columns = Object.entries(problem.parameters).flatMap(([name, parameter]) => {
    const mayLack = parameter.when !== undefined || parameter.default !== undefined;
    const quantity = quantityOf(name, parameter);
    const index = mayLack ? quantityIndex(table, quantity) : findQuantity(table, quantity);
    if (index === undefined) return [];
    const read = valuesFor(quantity, parameter, table, index, answers);
    return [{ ...read, name, index, values: withNoneFor(sheet, parameter, index, read.values) }];
  });
  const used = new Set([...measured.map(({ column }) => column), ...columns.map(({ index }) => index)]);
  const required = requiredColumns(table, problem, used);
  for (const { column } of required.columns) used.add(column);
  const foreign = limitedColumns(sheet).filter(({ column }) => !used.has(column));
  const roles = sheet.roles.map((role, index): ColumnRole =>
    used.has(index) ? 'ignore' : isObjective(role) ? 'metric' : role,
  );
  const read = outcomesIn(sheet, measured, roles, [...required.columns, ...foreign], answers);
  const { outcomes, notes } = failForeignMisses(read.outcomes, foreign, problem);
  const unused = table.columns.filter((_, index) => roles[index] === 'parameter');
  const renamed = measured.filter(({ column }) => UNNAMED_OBJECTIVE.test(table.columns[column] ?? ''));
  return {
    problem,
    trials: trialsOf(
      sheet,
      new Map(columns.map(({ name, values }) => [name, values])),
      outcomes,
      mapValues(problem.parameters, (parameter) =>
        parameter.default === undefined ? domainOf(parameter).blank : undefined,
      ),
    ),
    ...remarksOf(table, ...columns, read, required, {
      notes: [
        ...notes,
        ...renamed.map(
          ({ objective, column }) => `${quote(table.columns[column])} is read as ${quote(objective.name)}.`,
        ),
        ...(unused.length > 0 ? [`The problem has no use for ${listOf(unused, 8)}.`] : []),
      ],
    }),
  };
}

/** The problem's own names come first, so a parameter named `timeout` marks no failures. */
function withRolesFor(sheet: Sheet, problem: Problem, answers: Answers): Sheet {
  const named = [...quantitiesOf(problem), ...problem.objectives].map((one) =>
    quantityIndex(sheet.table, one),
  );
  const guessed = sheet.roles.map((role, index) =>
    role === 'failure' && named.includes(index) ? 'ignore' : role,
  );
  const roles = withAnsweredRoles(sheet.table, guessed, answers);
  return withoutUnended({ ...sheet, roles }, roles);
}

function limitedColumns({ table, requirements = [] }: Sheet): (Requirement & RequiredColumn)[] {
  return requirements.map((requirement) => ({
    ...requirement,
    column: table.columns.indexOf(requirement.name),
  }));
}

/** An empty cell gives a parameter its value in `blanks`, or else none. */
function trialsOf(
  sheet: Sheet,
  valuesByName: ValuesByName,
  outcomes: readonly Outcome[],
  blanks: Config = {},
): Trial[] {
  return outcomes.map((outcome, row) => {
    const config = mapValues(
      Object.fromEntries(valuesByName),
      (values, name) => values[row] ?? own(blanks, name),
    );
    const { place = '', failure: reason = null, stoppedAt: step } = sheet.trials[row] ?? {};
    // Its last numbers come from less work than the others', so the search is given no forecast to learn from.
    return {
      config,
      place,
      outcome: step === undefined ? outcome : { status: 'stopped', step, reason, forecast: {} },
    };
  });
}

function refuseCount(count: number, noun: string, limit: number): void {
  if (count === 0)
    throw new TableError(`At least one column must be ${noun === 'objective' ? 'an' : 'a'} ${noun}.`);
  if (count > limit)
    throw new TableError(`${count} columns are ${noun}s, and the limit is ${counted(limit, noun)}.`);
}
