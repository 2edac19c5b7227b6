import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { messageOf } from '../src/base/wording';

/** By problem and sampler: the median share of the best known hypervolume after each evaluation. */
const baselinesSchema = z.object({
  problems: z.record(z.string(), z.record(z.string(), z.object({ median: z.array(z.number()) }))),
});
export type Baselines = z.infer<typeof baselinesSchema>['problems'];

export function readBaselines(path: string): Baselines {
  try {
    return baselinesSchema.parse(JSON.parse(readFileSync(path, 'utf8'))).problems;
  } catch (error) {
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
    throw new Error(`${path} is not a file of baselines: ${cause}`, { cause: error });
  }
}
