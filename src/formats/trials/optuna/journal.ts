import { z } from 'zod';
import { canonicalKey, isJson, isJsonList, isList } from '../../../base/json';
import { listOf, quote } from '../../../base/wording';
import type { Choice } from '../../../problem/parameters/contract';
import { permutation } from '../../../problem/parameters/permutation';
import { subset } from '../../../problem/parameters/subset';
import type { Parameter } from '../../../problem/parameters/table';
import { recordsIn, tableOf } from '../../table/records';
import { TableError } from '../../table/table';
import { endingOfTrial, optuna } from '../tools/optuna';
import { notesOn, trialOf } from '../tools/sheet';
import { constraintsIn, statedRequirements, withConstraints } from './constraints';
import { OP, replay, type Distribution, type StoredParam, type Study } from './replay';
import type { ColumnRole, Sheet } from '../sheet';

/** The types that Optuna has a distribution for. */
type OptunaParameter = Extract<Parameter, { type: 'int' | 'float' | 'categorical' | 'bool' }>;

/** What Optuna's data frame puts before the name of each kind of column. */
const PREFIXES: Partial<Record<ColumnRole, string[]>> = {
  parameter: ['params_'],
  metric: ['user_attrs_'],
  min: ['values_', 'value_'],
  max: ['values_', 'value_'],
};

const listsSchema = z.record(z.string(), z.union([permutation.schema, subset.schema]));

const databaseSchema = z.object({ op_code: z.literal(OP.notes), notes: z.array(z.string()) });

export function isJournal(text: string): boolean {
  return /^\s*\{[^\n]*"op_code"\s*:/.test(text.slice(0, 2000));
}

/** Reads one study of what Optuna's `JournalFileBackend` writes. */
export function readJournal(text: string, wanted: string | undefined): Sheet {
  const { records, notes: skipped } = recordsIn(text, Infinity);
  const aboutDatabase = databaseSchema.safeParse(records[0]?.fields).data?.notes;
  const source = aboutDatabase ? 'database' : 'journal';
  const notes = [`It is read as a ${source} of Optuna.`, ...(aboutDatabase ?? []), ...skipped];
  const studies = replay(records);
  const names = studies.map(({ name }) => name);
  const study =
    wanted === undefined
      ? (studies.findLast(({ trials }) => trials.length > 0) ?? studies[0])
      : studies.find(({ name }) => name === wanted);
  if (study) return { ...sheetOf(study, notes), ...(names.length > 1 && { studies: names }) };
  if (wanted === undefined)
    throw new TableError([`The ${source} holds no study.`, ...(aboutDatabase ?? [])].join(' '));
  throw new TableError(`The ${source} has no study ${quote(wanted)}, only ${listOf(names)}.`);
}

function sheetOf(
  { name, directions, metricNames, requirements, lists, trials: all }: Study,
  notes: readonly string[],
): Sheet {
  const ended = all.map((trial) => ({ trial, ending: endingOfTrial(trial.state, trial.step) }));
  const trials = ended.flatMap(({ trial, ending }, number) =>
    ending.status === 'left out' ? [] : { trial, ...trialOf(`trial ${number}`, ending) },
  );
  if (trials.length === 0) throw new TableError(`No trial of the study ${quote(name)} has ended.`);

  const parameters = new Map<string, OptunaParameter>();
  for (const { trial } of trials) {
    for (const [key, { distribution }] of trial.params)
      parameters.set(key, widened(parameters.get(key), parameterOf(distribution)));
  }
  const roles = new Map<string, ColumnRole>([...parameters.keys()].map((key) => [key, 'parameter']));
  const objectives = directions.map((direction, index) => {
    const given: unknown = isList(metricNames) ? metricNames[index] : undefined;
    const key = typeof given === 'string' ? given : directions.length > 1 ? `values_${index}` : 'value';
    const column = roles.has(key) ? `values_${key}` : key;
    roles.set(column, direction === 2 ? 'max' : 'min');
    return column;
  });
  const table = tableOf(
    trials.map(({ trial: { line, params, values, user } }) => ({
      line,
      fields: Object.fromEntries<unknown>([
        ...[...parameters.keys()].map((key) => [key, externalValue(params.get(key))] as const),
        ...objectives.map((key, index) => [key, values[index]] as const),
        ...Object.entries(user).map(
          ([key, value]) => [roles.has(key) ? `user_attrs_${key}` : key, value] as const,
        ),
      ]),
    })),
  );
  const sheet: Sheet = {
    ...{ tool: optuna.name, name, declared: true, trials },
    table: { ...table, notes: [...notes, ...notesOn(ended.map(({ ending }) => ending))] },
    roles: table.columns.map((column) => roles.get(column) ?? 'metric'),
    aliases: table.columns.map(
      (column) => PREFIXES[roles.get(column) ?? 'metric']?.map((prefix) => prefix + column) ?? [],
    ),
    parameters: { ...Object.fromEntries(parameters), ...listsSchema.safeParse(lists).data },
  };
  const constraints = trials.map(({ trial }) => constraintsIn(trial.system));
  const stated = statedRequirements(requirements, sheet, constraints);
  return stated ? { ...sheet, requirements: stated } : withConstraints(sheet, constraints);
}

function externalValue(param: StoredParam | undefined): Choice | undefined {
  const choices = param?.distribution.attributes.choices;
  // A null cell stands for an inactive parameter, so the choice None keeps its name until the config is read.
  return param && choices ? (choiceOf(choices[param.stored]) ?? 'None') : param?.stored;
}

function choiceOf(value: unknown): Choice {
  if (typeof value === 'string' || typeof value === 'boolean') return value;
  if (typeof value === 'number') return Number.isFinite(value) ? value : String(value);
  if (isJson(value) && isJsonList(value)) return value;
  return value === null || value === undefined ? null : JSON.stringify(value);
}

/** Older versions have a class for each of log and step, such as IntLogUniformDistribution. */
function parameterOf({ name, attributes }: Distribution): OptunaParameter {
  const { low = 0, high = 0, step, q, log = name.includes('Log'), choices } = attributes;
  if (choices) {
    const distinct = [
      ...new Map(choices.map(choiceOf).map((choice) => [canonicalKey(choice), choice])).values(),
    ];
    return distinct.length === 2 && distinct.every((choice) => typeof choice === 'boolean')
      ? { type: 'bool' }
      : { type: 'categorical', choices: distinct };
  }
  const type = name.startsWith('Int') ? 'int' : 'float';
  const spacing = step ?? q;
  const stepped = spacing && spacing <= high - low && !(type === 'int' && spacing === 1);
  return { type, low, high, ...(stepped && { step: spacing }), ...(log && { log }) };
}

/** Returns a range that covers both, since a study's range may change from trial to trial. */
function widened(old: OptunaParameter | undefined, next: OptunaParameter): OptunaParameter {
  if (!old || !('low' in old) || !('low' in next)) return old ?? next;
  const { step, ...rest } = old;
  const sameGrid = step !== undefined && step === next.step && old.low === next.low;
  const [low, high] = [Math.min(old.low, next.low), Math.max(old.high, next.high)];
  return { ...rest, low, high, ...(sameGrid && { step }) };
}
