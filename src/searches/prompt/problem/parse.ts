import type { z } from 'zod';
import { isList, isRecord, nestsDeeperThan, own } from '../../../base/json';
import { LIMITS } from '../../../base/limits';
import { coerceProblem } from '../../../problem/checking/coerce';
import { describeIssue, faultsOf, type Fault } from '../../../problem/checking/faults';
import { TOO_DEEP } from '../../../problem/checking/parse';
import { unknownKeysIn } from '../../../problem/checking/warnings';
import { definitionOf, kindsIn } from '../../../problem/evaluators/kinds';
import { promptAsMeant } from './as-meant';
import { checkTask } from './checks';
import {
  datasetSchema,
  examplesSchema,
  PARTS,
  promptFileSchema,
  promptProblemSchema,
  scorerSchemas,
  stepSchema,
} from './schema';

export type PromptFile = z.infer<typeof promptFileSchema>;

/** Checks a prompt problem as it was read from JSON or YAML. Its rows are still to be read. */
export function parsePromptFile(raw: Readonly<Record<string, unknown>>): {
  file: PromptFile | null;
  errors: Fault[];
  warnings: Fault[];
} {
  if (nestsDeeperThan(raw, LIMITS.nesting)) return { file: null, errors: [TOO_DEEP], warnings: [] };
  const given = promptAsMeant(coerceProblem(raw));
  const { data, error } = promptFileSchema.safeParse(given, { error: describeIssue });
  const errors = data ? [...checkTask(data)] : faultsOf(error);
  return { file: errors.length === 0 ? (data ?? null) : null, errors, warnings: unknownKeys(given) };
}

function unknownKeys(raw: Readonly<Record<string, unknown>>): Fault[] {
  const { dataset, metric, steps, evaluator } = raw;
  const scorerSchema = isRecord(metric) ? own(scorerSchemas, String(metric.type)) : undefined;
  const split = isRecord(dataset) && dataset.split;
  const [kind] = kindsIn(evaluator);
  return [
    ...unknownKeysIn(raw, { ...promptFileSchema.shape, $schema: true, source: true, checks: true }, []),
    ...unknownKeysIn(dataset, datasetSchema.shape, ['dataset']),
    ...unknownKeysIn(split, datasetSchema.shape.split.unwrap().shape, ['dataset', 'split']),
    ...unknownKeysIn(raw.examples, examplesSchema.shape, ['examples']),
    ...(scorerSchema ? unknownKeysIn(metric, scorerSchema.shape, ['metric']) : []),
    ...(isList(steps) ? steps : []).flatMap((step, index) =>
      unknownKeysIn(step, stepSchema.shape, ['steps', index]),
    ),
    ...(kind ? unknownKeysIn(evaluator, definitionOf(kind).schema.shape, ['evaluator']) : []),
  ];
}

/** What is wrong with a prompt problem as a log holds it, with its rows. */
export function faultsInStoredProblem(raw: unknown): Fault[] {
  const { data, error } = promptProblemSchema.safeParse(raw, { error: describeIssue });
  if (!data || data.sealed) return faultsOf(error);
  const empty = PARTS.filter((part) => data.dataset[part].length === 0);
  return [
    ...checkTask(data),
    ...empty.map((part) => ({ path: ['dataset', part], message: 'must not be empty' })),
  ];
}
