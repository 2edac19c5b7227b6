import { z } from 'zod';
import { parsePythonJson } from '../../../base/parse-json';
import type { JsonRecord } from '../../table/records';
import { TableError } from '../../table/table';

/** A journal writes a trial's state as its index in this list. */
export const STATES = ['RUNNING', 'COMPLETE', 'PRUNED', 'FAIL', 'WAITING'] as const;
export const OP = {
  /** Not Optuna's own. A journal that was made from a database begins with remarks on that database. */
  notes: -1,
  createStudy: 0,
  deleteStudy: 1,
  setStudyUserAttr: 2,
  setStudySystemAttr: 3,
  createTrial: 4,
  setParam: 5,
  setState: 6,
  report: 7,
  setUserAttr: 8,
  setSystemAttr: 9,
} as const;

const attributes = z.record(z.string(), z.unknown());
const anyNumber = z.custom<number>((value) => typeof value === 'number');
const stateAt = (index: number): string => STATES[index] ?? 'FAIL';
const state = z.int().min(0).max(4).transform(stateAt);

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
  z.object({ op_code: z.literal(OP.createStudy), study_name: z.string(), directions: z.array(z.int()) }),
  z.object({ op_code: z.literal(OP.deleteStudy), study_id: z.int() }),
  z.object({ op_code: z.literal(OP.setStudyUserAttr), study_id: z.int(), user_attr: attributes }),
  z.object({ op_code: z.literal(OP.setStudySystemAttr), study_id: z.int(), system_attr: attributes }),
  z.object({
    op_code: z.literal(OP.createTrial),
    study_id: z.int(),
    state: state.default('RUNNING'),
    value: anyNumber.nullish(),
    values: z.array(anyNumber).nullish(),
    params: z.record(z.string(), anyNumber).default({}),
    distributions: z.record(z.string(), distributionSchema).default({}),
    intermediate_values: attributes.nullish(),
    user_attrs: attributes.default(() => ({})),
    system_attrs: attributes.default(() => ({})),
  }),
  z.object({
    op_code: z.literal(OP.setParam),
    trial_id: z.int(),
    param_name: z.string(),
    param_value_internal: anyNumber,
    distribution: distributionSchema,
  }),
  z.object({
    op_code: z.literal(OP.setState),
    trial_id: z.int(),
    state,
    values: z.array(anyNumber).nullish(),
  }),
  z.object({ op_code: z.literal(OP.report), trial_id: z.int(), step: z.int() }),
  z.object({ op_code: z.literal(OP.setUserAttr), trial_id: z.int(), user_attr: attributes }),
  z.object({ op_code: z.literal(OP.setSystemAttr), trial_id: z.int(), system_attr: attributes }),
]);
type Operation = z.infer<typeof operationSchema>;
const KNOWN_CODES: readonly unknown[] = operationSchema.options.map(({ shape }) => shape.op_code.value);

/** A parameter's value as Optuna stores it, with a choice as its index. */
export type StoredParam = Readonly<{ stored: number; distribution: Distribution }>;

interface StudyTrial {
  readonly line: number;
  state: string;
  /** The last step that it reported, or 0. */
  step: number;
  values: readonly number[];
  readonly params: Map<string, StoredParam>;
  readonly user: Record<string, unknown>;
  readonly system: Record<string, unknown>;
}

export interface Study {
  readonly name: string;
  /** 1 to minimise, and 2 to maximise. */
  readonly directions: readonly number[];
  readonly trials: StudyTrial[];
  metricNames?: unknown;
  /** The user attribute in which Paretoscope's export says what the constraints stand for. */
  requirements?: unknown;
  /** The user attribute in which that export declares its permutations and subsets. */
  lists?: unknown;
  deleted?: boolean;
}

/** The studies that a journal's operations leave. Ids count up in the order of creation, over all studies. */
export function replay(records: readonly JsonRecord[]): Study[] {
  const studies: Study[] = [];
  const trials: StudyTrial[] = [];

  // An operation that Optuna refused is in the journal all the same, and changes nothing.
  function apply(operation: Operation, line: number): void {
    if (operation.op_code === OP.createStudy) {
      const { study_name: name, directions } = operation;
      if (!studies.some((study) => study.name === name && !study.deleted))
        studies.push({ name, directions, trials: [] });
    } else if ('trial_id' in operation) {
      const trial = trials[operation.trial_id];
      if (trial?.state === 'RUNNING' || trial?.state === 'WAITING') update(trial, operation);
    } else {
      const study = studies[operation.study_id];
      if (!study || study.deleted) return;
      if (operation.op_code === OP.deleteStudy) study.deleted = true;
      else if (operation.op_code === OP.setStudyUserAttr) {
        study.requirements = operation.user_attr.requirements ?? study.requirements;
        study.lists = operation.user_attr.lists ?? study.lists;
      } else if (operation.op_code === OP.setStudySystemAttr)
        study.metricNames = operation.system_attr['study:metric_names'] ?? study.metricNames;
      else {
        const trial = createdTrial(operation, line);
        trials.push(trial);
        study.trials.push(trial);
      }
    }
  }

  for (const { line, fields } of records) {
    if (typeof fields.op_code === 'number' && !KNOWN_CODES.includes(fields.op_code)) continue;
    const { data, error } = operationSchema.safeParse(fields);
    if (!data)
      throw new TableError(
        `this is no record of an Optuna journal: its ${error.issues[0]?.path.join('.')} is missing or malformed.`,
        line,
      );
    apply(data, line);
  }
  return studies.filter(({ deleted }) => !deleted);
}

function createdTrial(
  operation: Extract<Operation, { op_code: typeof OP.createTrial }>,
  line: number,
): StudyTrial {
  const { state, value, values, params, distributions, user_attrs: user, system_attrs: system } = operation;
  const entries = Object.entries(distributions).flatMap(([name, distribution]) => {
    const stored = params[name];
    return stored === undefined ? [] : [[name, { stored, distribution }] as const];
  });
  const results = values ?? (typeof value === 'number' ? [value] : []);
  const steps = Object.keys(operation.intermediate_values ?? {}).map(Number);
  const step = steps.filter(Number.isSafeInteger).reduce((a, b) => Math.max(a, b), 0);
  return { line, state, step, values: results, params: new Map(entries), user, system };
}

function update(trial: StudyTrial, operation: Extract<Operation, { trial_id: number }>): void {
  if (operation.op_code === OP.setParam) {
    const { param_name: name, param_value_internal: stored, distribution } = operation;
    trial.params.set(name, { stored, distribution });
  } else if (operation.op_code === OP.setState) {
    trial.state = operation.state;
    trial.values = operation.values ?? trial.values;
  } else if (operation.op_code === OP.report) trial.step = Math.max(trial.step, operation.step);
  else if (operation.op_code === OP.setUserAttr) Object.assign(trial.user, operation.user_attr);
  else Object.assign(trial.system, operation.system_attr);
}
