import { mapValues, own } from '../../base/json';
import { memoise } from '../../base/memoise';
import { quote } from '../../base/wording';
import { columnIndex, quantityIndex, withColumnsRenamed } from '../../formats/table/columns';
import { remarksOf, type Remarks } from '../../formats/table/questions';
import { attemptTable, TableError } from '../../formats/table/table';
import { forProblem } from '../../formats/trials/convert';
import { quantitiesOf } from '../../formats/trials/parameter-columns';
import type { Sheet } from '../../formats/trials/sheet';
import { withNames } from '../../formats/trials/tools/aliases';
import { domainOf } from '../../problem/parameters/table';
import type { Config, Problem } from '../../problem/schema';
import type { Trials } from '../../run/candidate';
import { sheetOf, type PastTrials } from './past-trials';
import { aboutMisfits, retyped } from './retype-trials';

type Names = Readonly<Record<string, string>>;

/** What a person has said about the names that the trials lack: the column of each, or its one value as typed. */
export interface GapAnswers {
  readonly columns: Names;
  readonly values: Names;
}

/** A parameter or an objective that no column is named after. */
export interface Gap {
  readonly name: string;
  /** The column that stands for it. */
  readonly column: string | undefined;
  /** The columns that could. */
  readonly spare: readonly string[];
  /** It is a parameter with neither a column nor a default, so it needs one value for all trials. */
  readonly takesValue: boolean;
  readonly fault: string | null;
}

export interface MatchedTrials extends Remarks {
  readonly trials?: Trials;
  readonly gaps: readonly Gap[];
  readonly error?: TableError;
}

export const NO_ANSWERS: GapAnswers = { columns: {}, values: {} };

/** Fits past trials to a problem. `renames` has the present name of each renamed parameter, by its old one. */
export function matchTrials(
  past: PastTrials,
  problem: Problem,
  answers: GapAnswers,
  renames: Names = {},
): MatchedTrials {
  const read = 'trials' in past ? undefined : sheetOf(past);
  if (read?.error) return { error: read.error, notes: [], gaps: [] };
  // A tool's column that the problem knows by another of its names is no gap.
  const sheet = read && withNames(read.value, problem);
  const columns = 'trials' in past ? namesIn(past) : (sheet?.table.columns ?? []);
  const gaps = gapsIn(columns, problem, answers, renames, sheet !== undefined);
  const names = Object.fromEntries(gaps.flatMap(({ name, column }) => (column ? [[column, name]] : [])));
  const values: Config = mapValues(problem.parameters, (parameter, name) => {
    const typed = own(answers.values, name)?.trim();
    const isWanted = gaps.some((gap) => gap.name === name && gap.takesValue && !gap.fault);
    return isWanted && typed ? domainOf(parameter).read(typed) : undefined;
  });
  const { value, error } = attemptTable(() => {
    const open = gaps.find(({ name, takesValue }) => takesValue && !Object.hasOwn(values, name));
    if (open) {
      const advice = open.spare.length > 0 ? 'Choose its column, or give' : 'Give';
      throw new TableError(`There is no column ${quote(open.name)}. ${advice} the value that it had.`);
    }
    if ('trials' in past) return retyped(renamedTrials(past, names, problem), problem.parameters);
    const parameters = mapValues(problem.parameters, (parameter, name) =>
      Object.hasOwn(values, name) ? { ...parameter, default: values[name] } : parameter,
    );
    return sheet && forProblem(renamedSheet(sheet, names), { ...problem, parameters }, past.options);
  });
  // Where the trials fit as they are, as Optuna's unnamed objectives do, there is nothing to ask.
  const asked = gaps.filter(
    ({ name, column, takesValue }) =>
      takesValue ||
      column !== undefined ||
      Object.hasOwn(answers.columns, name) ||
      (error && !Object.hasOwn(problem.parameters, name)),
  );
  if (!value) return { error, notes: [], gaps: asked };
  const trials = value.trials.map((trial) => ({ ...trial, config: { ...trial.config, ...values } }));
  const notes = aboutMisfits(trials, problem.parameters);
  return { trials: { source: past.source, trials }, ...remarksOf({ notes }, value), gaps: asked };
}

const namesIn = memoise(({ trials }: Trials): string[] => [
  ...new Set(
    trials.flatMap(({ config, outcome }) =>
      Object.keys({ ...config, ...(outcome.status === 'valid' && outcome.objectives) }),
    ),
  ),
]);

function gapsIn(
  columns: readonly string[],
  problem: Problem,
  answers: GapAnswers,
  renames: Names,
  convertsUnits: boolean,
): Gap[] {
  const quantities = [...quantitiesOf(problem), ...problem.objectives];
  const wanted = quantities.map(({ name }) => name);
  const indices = quantities.map((one) =>
    convertsUnits ? quantityIndex({ columns }, one) : columnIndex({ columns }, one.name),
  );
  let spare = columns.filter((_, index) => !indices.includes(index));
  return wanted
    .filter((_, index) => indices[index] === undefined)
    .map((name) => {
      const earlierNames = Object.keys(renames).filter((old) => renames[old] === name);
      const followed = earlierNames
        .map((old) => spare[columnIndex({ columns: spare }, old) ?? -1])
        .find(Boolean);
      const offered = spare;
      const column = offered.find((one) => one === (own(answers.columns, name) ?? followed));
      spare = spare.filter((one) => one !== column);
      const parameter = own(problem.parameters, name);
      const takesValue =
        !column && parameter !== undefined && parameter.default === undefined && !parameter.when;
      const [domain, typed] = [parameter && domainOf(parameter), own(answers.values, name)?.trim()];
      const fault =
        domain && typed && domain.fault(domain.read(typed)) ? `Give ${domain.describe(5)}.` : null;
      return { name, column, spare: offered, takesValue, fault };
    });
}

function renamedSheet(sheet: Sheet, names: Names): Sheet {
  if (Object.keys(names).length === 0) return sheet;
  const rename = (name: string): string => own(names, name) ?? name;
  return {
    ...sheet,
    table: withColumnsRenamed(sheet.table, sheet.table.columns.map(rename)),
    requirements: sheet.requirements?.map((one) => ({ ...one, name: rename(one.name) })),
  };
}

/** Throws a `TableError` if they lack an objective. */
function renamedTrials({ trials }: Trials, names: Names, { objectives }: Problem): Trials['trials'] {
  const rename = <Value>(values: Readonly<Record<string, Value>>): Record<string, Value> =>
    Object.fromEntries(Object.entries(values).map(([name, value]) => [own(names, name) ?? name, value]));
  return trials.map(({ config, outcome, ...rest }) => {
    if (outcome.status !== 'valid') return { ...rest, config: rename(config), outcome };
    const results = rename(outcome.objectives);
    const lacking = objectives.find(({ name }) => !Object.hasOwn(results, name));
    if (lacking) throw new TableError(`They have no results for ${quote(lacking.name)}.`);
    return { ...rest, config: rename(config), outcome: { ...outcome, objectives: results } };
  });
}
