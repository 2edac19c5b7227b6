import { z } from 'zod';
import { parsePythonJson } from '../../base/parse-json';
import type { JsonRecord } from '../table/records';
import { TableError } from '../table/table';

const STATES = ['RUNNING', 'COMPLETE', 'PRUNED', 'FAIL', 'WAITING'] as const;

const attributes = z.record(z.string(), z.unknown());
const anyNumber = z.custom<number>((value) => typeof value === 'number');
const state = z.int().min(0).max(4);

const distributionSchema = z.preprocess(
  (text) => (typeof text === 'string' ? parsePythonJson(text) : text),
  z.object({
    name: z.string(),
    attributes: z.object({
      low: z.number().optional(),
      high: z.number().optional(),
      step: z.number().nullish(),
      q: z.number().optional(),
      log: z.boolean().optional(),
      choices: z.array(z.unknown()).optional(),
    }),
  }),
);
export type Distribution = z.infer<typeof distributionSchema>;

const operationSchema = z.discriminatedUnion('op_code', [
  z.object({ op_code: z.literal(0), study_name: z.string(), directions: z.array(z.int()) }),
  z.object({ op_code: z.literal(1), study_id: z.int() }),
  z.object({ op_code: z.literal(3), study_id: z.int(), system_attr: attributes }),
  z.object({
    op_code: z.literal(4),
    study_id: z.int(),
    state: state.default(0),
    value: anyNumber.nullish(),
    values: z.array(anyNumber).nullish(),
    params: z.record(z.string(), anyNumber).default({}),
    distributions: z.record(z.string(), distributionSchema).default({}),
    user_attrs: attributes.default({}),
    system_attrs: attributes.default({}),
  }),
  z.object({
    op_code: z.literal(5),
    trial_id: z.int(),
    param_name: z.string(),
    param_value_internal: anyNumber,
    distribution: distributionSchema,
  }),
  z.object({ op_code: z.literal(6), trial_id: z.int(), state, values: z.array(anyNumber).nullish() }),
  z.object({ op_code: z.literal(8), trial_id: z.int(), user_attr: attributes }),
  z.object({ op_code: z.literal(9), trial_id: z.int(), system_attr: attributes }),
]);
type Operation = z.infer<typeof operationSchema>;
const KNOWN_CODES: readonly unknown[] = operationSchema.options.map(({ shape }) => shape.op_code.value);

export interface StudyTrial {
  readonly line: number;
  state: string;
  values: readonly number[];
  /** Each as Optuna stores it, with a choice as its index. */
  readonly params: Map<string, { readonly stored: number; readonly distribution: Distribution }>;
  readonly user: Map<string, unknown>;
  readonly system: Map<string, unknown>;
}

export interface Study {
  readonly name: string;
  /** 1 to minimise, and 2 to maximise. */
  readonly directions: readonly number[];
  readonly trials: StudyTrial[];
  metricNames?: unknown;
  deleted?: boolean;
}

/** The studies that a journal's operations leave. Ids count up in the order of creation, over all studies. */
export function replay(records: readonly JsonRecord[]): Study[] {
  const studies: Study[] = [];
  const trials: StudyTrial[] = [];
  const living = (id: number): Study | undefined => (studies[id]?.deleted ? undefined : studies[id]);

  // An operation that Optuna refused is in the journal all the same, and changes nothing.
  function apply(operation: Operation, line: number): void {
    if (operation.op_code === 0) {
      const { study_name: name, directions } = operation;
      if (!studies.some((study) => study.name === name && !study.deleted))
        studies.push({ name, directions, trials: [] });
    } else if ('trial_id' in operation) {
      const trial = trials[operation.trial_id];
      if (trial?.state === 'RUNNING' || trial?.state === 'WAITING') update(trial, operation);
    } else {
      const study = living(operation.study_id);
      if (!study) return;
      if (operation.op_code === 1) study.deleted = true;
      else if (operation.op_code === 3)
        study.metricNames = operation.system_attr['study:metric_names'] ?? study.metricNames;
      else study.trials.push((trials[trials.length] = created(operation, line)));
    }
  }

  for (const { line, fields } of records) {
    if (typeof fields.op_code === 'number' && !KNOWN_CODES.includes(fields.op_code)) continue;
    const { data, error } = operationSchema.safeParse(fields);
    if (!data)
      throw new TableError(
        `this is no record of an Optuna journal: its ${error.issues[0]?.path.join('.')} is missing or malformed.`,
        { line },
      );
    apply(data, line);
  }
  return studies.filter(({ deleted }) => !deleted);
}

function created(operation: Extract<Operation, { op_code: 4 }>, line: number): StudyTrial {
  const { value, values, params, distributions } = operation;
  const entries = Object.entries(distributions).flatMap(([name, distribution]) => {
    const stored = params[name];
    return stored === undefined ? [] : [[name, { stored, distribution }] as const];
  });
  return {
    line,
    state: STATES[operation.state] ?? 'FAIL',
    values: values ?? (typeof value === 'number' ? [value] : []),
    params: new Map(entries),
    user: new Map(Object.entries(operation.user_attrs)),
    system: new Map(Object.entries(operation.system_attrs)),
  };
}

function update(trial: StudyTrial, operation: Extract<Operation, { trial_id: number }>): void {
  if (operation.op_code === 5) {
    trial.params.set(operation.param_name, {
      stored: operation.param_value_internal,
      distribution: operation.distribution,
    });
  } else if (operation.op_code === 6) {
    trial.state = STATES[operation.state] ?? 'FAIL';
    trial.values = operation.values ?? trial.values;
  } else {
    const [map, given] =
      operation.op_code === 8 ? [trial.user, operation.user_attr] : [trial.system, operation.system_attr];
    for (const [name, value] of Object.entries(given)) map.set(name, value);
  }
}
