import { z } from 'zod';
import { isRecord, own } from '../../../base/json';
import { listOf, quote } from '../../../base/wording';
import { checkedBy } from '../../../problem/checking/checked-by';
import { EVALUATOR_KINDS, evaluatorSchema } from '../../../problem/evaluators/kinds';
import { configSchema } from '../../../problem/json-values';
import { directionSchema, objectiveSchema } from '../../../problem/schema';

export const goalSchema = directionSchema;
const column = z.string().min(1);
const goal = goalSchema.optional();

export const scorerSchemas = {
  exact: z.object({ type: z.literal('exact'), expected: column, goal }),
  contains: z.object({ type: z.literal('contains'), expected: column, goal }),
  regex: z.object({
    type: z.literal('regex'),
    /** Without it, the expected column holds each row's pattern. With both, its first group must equal that column. */
    pattern: z.string().min(1).optional(),
    flags: z
      .string()
      .regex(/^[imsu]*$/, 'may hold only i, m, s and u')
      .optional(),
    expected: column.optional(),
    goal,
  }),
  number: z.object({
    type: z.literal('number'),
    expected: column,
    tolerance: z.number().min(0).optional(),
    goal,
  }),
  json: z.object({ type: z.literal('json'), expected: column, goal }),
  judge: z.object({ type: z.literal('judge'), rubric: z.string().min(1), expected: column.optional(), goal }),
  code: EVALUATOR_KINDS.javascript.schema.omit({ repeats: true }).extend({
    type: z.literal('code'),
    language: z.enum(['javascript', 'python']).default('javascript'),
    goal,
  }),
};

export type ScorerType = keyof typeof scorerSchemas;
export type ScorerSpec = z.infer<(typeof scorerSchemas)[ScorerType]>;

const scorerSchema = checkedBy<ScorerSpec>((raw) => {
  const type = isRecord(raw) ? raw.type : undefined;
  return (
    (typeof type === 'string' ? own(scorerSchemas, type) : undefined) ??
    `must have a type, which is one of ${listOf(Object.keys(scorerSchemas))}, not ${quote(type)}`
  );
});

export const stepSchema = z.object({
  /** What later steps call its output. */
  name: z.string().min(1).optional(),
  system: z.string().optional(),
  user: z.string().min(1),
  /** Room for its answer, without any thinking. */
  maxTokens: z.int().positive().optional(),
});

export const examplesSchema = z.object({
  /** The most examples that a candidate may have. */
  max: z.int().min(1).max(50).default(4),
  /** How one row is written, with its columns in braces. By default each input and the answer have a line. */
  template: z.string().min(1).optional(),
  /** Stands before the examples, if there are any. */
  heading: z.string().optional(),
});

/** All of a prompt problem but its rows. */
export const promptTaskSchema = z.object({
  kind: z.literal('prompt'),
  name: z.string().min(1),
  description: z.string().default(''),
  components: z.record(z.string(), z.string()),
  /** Has the search pick training rows as few-shot examples. */
  examples: examplesSchema.optional(),
  steps: z.array(stepSchema).min(1).optional(),
  metric: scorerSchema.optional(),
  /** Scores a candidate on a row, in place of the steps and the metric. */
  evaluator: evaluatorSchema.optional(),
  goal,
  /** What the user's code gives for a row, if it is more than a score. The first takes the score's place. */
  objectives: z
    .array(objectiveSchema.omit({ target: true }).extend({ goal: goalSchema }))
    .min(1)
    .optional(),
  /** The score that leaves nothing to learn from a row. */
  perfect: z.number().optional(),
  /** What a row with an error counts as. */
  worst: z.number().optional(),
  /** Characters in all of a candidate's components. */
  maxLength: z.int().positive().optional(),
  /** Dollars for the task model's calls on one row. */
  maxCostPerRow: z.number().positive().optional(),
});

export const PARTS = ['train', 'validation', 'test'] as const;
export type Part = (typeof PARTS)[number];

const rows = z.array(z.object({ id: z.string(), fields: configSchema }));

/** A prompt problem as its log holds it, with its rows read and split. */
export const promptProblemSchema = promptTaskSchema.extend({
  dataset: z.object({ train: rows, validation: rows.min(1), test: rows }),
  /** Why it can be looked at but not run: its rows are not the real ones. */
  sealed: z.enum(['gepa', 'redacted']).optional(),
});

export type PromptTask = z.infer<typeof promptTaskSchema>;
export type PromptProblem = z.infer<typeof promptProblemSchema>;
export type PromptStep = z.infer<typeof stepSchema>;
export type DataRow = PromptProblem['dataset']['train'][number];
export type Components = Readonly<Record<string, string>>;

const share = z.number().positive().optional();

/** Where a problem's file says that its rows are. */
export const datasetSchema = z.object({
  file: z.string().min(1).optional(),
  rows: z.array(configSchema).min(1).optional(),
  train: z.string().min(1).optional(),
  validation: z.string().min(1).optional(),
  test: z.string().min(1).optional(),
  id: column.optional(),
  /** Shares of 1, or numbers of rows. */
  split: z.object({ train: share, validation: share, test: share }).optional(),
  limit: z.int().min(3).optional(),
  /** The random seed of the sample and the split. It is not the run's, so that the test rows stay the same from run to run. */
  seed: z.int().optional(),
  separator: z.string().min(1).optional(),
  decimal: z.enum(['.', ',']).optional(),
  headerLine: z.int().min(0).optional(),
  encoding: z.string().min(1).optional(),
});
export type DatasetSpec = z.infer<typeof datasetSchema>;

export const promptFileSchema = promptTaskSchema.extend({ dataset: datasetSchema });
