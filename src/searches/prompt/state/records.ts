import { z } from 'zod';
import { LOGGED_TEXT } from '../../../base/limits';
import { shorten } from '../../../base/wording';
import { usageSchema } from '../../../models/call';
import { configSchema } from '../../../problem/json-values';
import { traceSchema } from '../../../run/trace';

/** One candidate on one row. The tokens and the cost are the task model's. */
export const rowResultSchema = z.object({
  /** Null with an error. */
  score: z.number().nullable(),
  /** The other objectives, and any other numbers that the user's code gave. */
  values: z.record(z.string(), z.number()).optional(),
  feedback: z.string(),
  output: z.string(),
  /** The outputs of the steps before the last. */
  earlier: z.array(z.string()).optional(),
  trace: traceSchema.optional(),
  error: z.object({ source: z.enum(['task', 'metric', 'evaluator']), message: z.string() }).nullable(),
  latencyMs: z.number().nullable(),
  ...usageSchema.shape,
  /** One of its texts was too long for the log. */
  clipped: z.literal(true).optional(),
});
export type RowResult = z.infer<typeof rowResultSchema>;

/** The fields of a result of which nothing is known. */
export const NO_RESULT: RowResult = {
  score: null,
  feedback: '',
  output: '',
  error: null,
  latencyMs: null,
  inputTokens: null,
  outputTokens: null,
  costUsd: null,
};

export function clippedResult(result: RowResult): RowResult {
  const { feedback, output, earlier } = result;
  if ([feedback, output, ...(earlier ?? [])].every((text) => text.length <= LOGGED_TEXT)) return result;
  const clip = (text: string): string => shorten(text, LOGGED_TEXT);
  return {
    ...result,
    feedback: clip(feedback),
    output: clip(output),
    earlier: earlier?.map(clip),
    clipped: true,
  };
}

/** What an iteration sets out to do. */
export const planSchema = z.object({
  kind: z.enum(['seed', 'reflection', 'merge', 'crossover', 'edit', 'import']),
  parents: z.array(z.int()),
  /** A merge's common ancestor. */
  ancestor: z.int().optional(),
  /** Why this plan was chosen, in computed words. */
  why: z.string(),
  /** The ids of the rows on which the child must prove itself. */
  rows: z.array(z.string()),
  /** The components that a model rewrites, and `examples` if those are picked anew. */
  components: z.array(z.string()),
});
export type Plan = z.infer<typeof planSchema>;

/** A plan in which no model rewrites anything, and the child has no rows to prove itself on. */
export function planOf(kind: Plan['kind'], parents: number[], why: string): Plan {
  return { kind, parents, why, rows: [], components: [] };
}

/** Why an iteration has no child. */
export const skipSchema = z.object({ reason: z.enum(['perfect', 'failed', 'repeat']), message: z.string() });
export type Skip = z.infer<typeof skipSchema>;

export const judgementSchema = z.object({
  accepted: z.boolean(),
  total: z.number(),
  /** One for each parent. */
  parentTotals: z.array(z.number()),
  /** Its cost for a row, if that passes the cap. */
  overCost: z.number().optional(),
});
export type Judgement = z.infer<typeof judgementSchema>;

export const editSchema = z.object({
  config: configSchema,
  parent: z.int().min(1),
  examples: z.array(z.string()).optional(),
});
export type HandEdit = z.infer<typeof editSchema>;

/** A candidate of another tool's run. */
export const importedPromptSchema = z.object({
  config: configSchema,
  parents: z.array(z.int()),
  score: z.number(),
  /** One for each validation row, and null where it has none. */
  scores: z.array(z.number().nullable()),
  /** Metric calls that the run had spent when it was validated. */
  spent: z.int().min(0),
});
export type ImportedPrompt = z.infer<typeof importedPromptSchema>;

/** How the seed and the best compare on rows that the search never saw. */
export const verdictSchema = z.object({
  /** Their mean scores. */
  seed: z.number(),
  best: z.number(),
  /** The paired 95% interval of the best's score less the seed's. */
  interval: z.tuple([z.number(), z.number()]),
  verdict: z.enum(['better', 'unclear', 'worse']),
  /** The id of the best. */
  candidate: z.int(),
  rows: z.int(),
  /** The rows on which either had an error, which counts as the worst score. */
  errors: z.int(),
  /** An earlier verdict rests on the same rows, and may have decided that the run went on. */
  reused: z.boolean(),
});
export type Verdict = z.infer<typeof verdictSchema>;
