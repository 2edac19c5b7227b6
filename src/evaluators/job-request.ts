import { z } from 'zod';
import { configSchema } from '../problem/json-values';
import type { Job } from './evaluator';

/** A job as it is sent to `paretoscope serve` or to a worker. No part of it says what is run. */
export const jobRequestSchema = z.object({
  id: z.string().regex(/^[\w-]{1,200}$/),
  config: configSchema,
  row: configSchema.optional(),
  examples: z.array(configSchema).optional(),
  output: z.string().optional(),
  seed: z.int(),
});

export function requestFor({
  id,
  config,
  row,
  examples,
  output,
  seed,
}: Job): z.infer<typeof jobRequestSchema> {
  return { id, config, row, examples, output, seed };
}
