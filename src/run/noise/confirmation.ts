import { z } from 'zod';

/** A verdict needs at least this many pairs of measurements. */
export const FEWEST_PAIRS = 3;
/** One confirmation takes at most this many. */
export const MOST_PAIRS = 1000;

export const verdictSchema = z.enum(['better', 'unclear', 'worse']);

/** How a candidate differs from the one that it was compared with, in one objective. */
const differenceSchema = z.object({
  name: z.string(),
  /** The means of the fresh measurements. */
  candidate: z.number(),
  comparedWith: z.number(),
  /** The candidate's value less the other's. If it is `relative`, it is a share of the other's: -0.12 is 12% lower. For a target, the values are the distances from it. */
  change: z.number(),
  interval: z.tuple([z.number(), z.number()]),
  relative: z.boolean(),
  verdict: verdictSchema,
});
export type ConfirmedDifference = z.infer<typeof differenceSchema>;

/** What fresh, interleaved measurements of two candidates showed. It is stored as it was shown. */
export const confirmationSchema = z.object({
  candidate: z.int(),
  comparedWith: z.int(),
  /** The fresh measurements of each that gave a result. */
  counts: z.object({ candidate: z.int(), comparedWith: z.int() }),
  /** The chance that all of the intervals hold together. */
  confidence: z.number(),
  objectives: z.array(differenceSchema),
  verdict: verdictSchema,
  /** For an unclear verdict, about how many more measurements would tell. Otherwise null. */
  moreMeasurements: z.int().nullable(),
  /** The verdict in plain words. */
  text: z.string(),
});
export type Confirmation = z.infer<typeof confirmationSchema>;

/** Two candidates to compare, and how many fresh measurements each of them gets. */
export const confirmationPlanSchema = z.object({
  candidate: z.int(),
  comparedWith: z.int(),
  pairs: z.int().min(1).max(MOST_PAIRS),
});
export type ConfirmationPlan = z.infer<typeof confirmationPlanSchema>;
