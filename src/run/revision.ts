import { z } from 'zod';

/** What a revision of the problem does, in computed sentences. It is stored as it was shown. */
export const revisionSummarySchema = z.object({
  /** How the problem changes. */
  changes: z.array(z.string()),
  /** What becomes of the results so far, and of the steering. */
  effects: z.array(z.string()),
});
export type RevisionSummary = z.infer<typeof revisionSummarySchema>;
