import { z } from 'zod';
import { DEFAULT_RETRY_POLICY, priceSchema, retryPolicySchema } from '../../models/call';
import type { Problem } from '../../problem/schema';
import { freeFormParameters } from '../../problem/space';
import { evolutionSettingsSchema } from '../../searches/prompt/settings';
import { PROPOSER_NAMES } from './proposers';

/** A provider's address and key are no settings: they never enter the log, and no file can set them. */
export const settingsSchema = z.object({
  proposer: z.enum(PROPOSER_NAMES),
  seed: z.int(),
  /** Valid candidates wanted from each generation. */
  population: z.int().min(1),
  /** Null is unlimited. */
  generations: z.int().min(0).nullable(),
  /** Candidates asked for in one call. */
  batchSize: z.int().min(1),
  repairRounds: z.int().min(0),
  /** Failures shown when the constraint guide is written. */
  failureExamples: z.int().min(1),
  /** The ceiling on evaluations. */
  budget: z.int().min(0).nullable(),
  maxCostUsd: z.number().positive().nullable(),
  maxTokens: z.int().positive().nullable(),
  maxSeconds: z.number().positive().nullable(),
  /** The run is complete once one candidate is at least this good in each objective that is named. */
  targets: z.record(z.string(), z.number()).nullable(),
  /** The run is complete after this many evaluations in which the front gained no member. */
  patience: z.int().min(1).nullable(),
  /** The run pauses when an evaluation fails. */
  stopOnFailure: z.boolean().optional(),
  concurrency: z.int().min(1),
  /** A limit on the evaluations in a queue. Without it the workers are the limit, and `concurrency` is not. */
  queueConcurrency: z.int().min(1).optional(),
  /** A new candidate is proposed whenever there is room for it, so the run depends on which evaluation ends first. */
  async: z.boolean().optional(),
  /** The fewest candidates that the surrogate proposes before it sees their results. */
  minBatch: z.int().min(1).optional(),
  callConcurrency: z.int().min(1),
  failureInsights: z.boolean(),
  constraintGuide: z.boolean(),
  performanceInsights: z.boolean(),
  retry: retryPolicySchema,
  retryByKind: z.record(z.string(), retryPolicySchema.partial()),
  price: priceSchema.nullable(),
  /** Without it, the task model has the same price. */
  taskPrice: priceSchema.nullable().optional(),
  /** For a prompt problem. */
  evolution: evolutionSettingsSchema.optional(),
  /** Null sends none. */
  temperature: z.number().min(0).nullable(),
  /** The output cap of every call. Null sizes it to the call. */
  maxOutputTokens: z.int().positive().nullable(),
});
export type Settings = z.infer<typeof settingsSchema>;

export const DEFAULT_SETTINGS: Omit<Settings, 'seed'> = {
  proposer: 'builtin',
  population: 8,
  generations: 5,
  batchSize: 5,
  repairRounds: 10,
  failureExamples: 5,
  budget: null,
  maxCostUsd: null,
  maxTokens: null,
  maxSeconds: null,
  targets: null,
  patience: null,
  stopOnFailure: false,
  concurrency: 4,
  callConcurrency: 3,
  failureInsights: true,
  constraintGuide: true,
  performanceInsights: true,
  retry: DEFAULT_RETRY_POLICY,
  retryByKind: {},
  price: null,
  temperature: null,
  maxOutputTokens: null,
};

/** Fills in the defaults. With a budget and no number of generations, generations are unlimited. */
export function settingsWith(given: Partial<Settings>): Settings {
  const entries = Object.entries<unknown>(given).filter(([, value]) => value !== undefined);
  const [entropy = 0] = crypto.getRandomValues(new Uint32Array(1));
  return settingsSchema.parse({
    ...DEFAULT_SETTINGS,
    seed: entropy % 1_000_000,
    population: Math.max(DEFAULT_SETTINGS.population, given.minBatch ?? 1),
    generations: typeof given.budget === 'number' ? null : DEFAULT_SETTINGS.generations,
    ...Object.fromEntries(entries),
  });
}

/** For past trials that are only looked at. Whoever continues them chooses anew. */
export function settingsToExplore({ parameters }: Problem): Settings {
  return settingsWith({ proposer: freeFormParameters(parameters).length > 0 ? 'model' : 'builtin' });
}

/** The surrogate can't place text or structure, so there `hybrid` is the model alone. */
export function isHybrid({
  settings,
  problem,
}: {
  settings: Pick<Settings, 'proposer'>;
  problem: Problem;
}): boolean {
  return settings.proposer === 'hybrid' && freeFormParameters(problem.parameters).length === 0;
}
