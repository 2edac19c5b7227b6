import { z } from 'zod';
import { describeFault } from '../formats/documents/problem-file';
import { readResult } from '../evaluators/result';
import { describeIssue, faultsOf } from '../problem/checking/faults';
import { configSchema } from '../problem/json-values';
import type { Problem } from '../problem/schema';
import type { Trials } from '../run/candidate';

const optionsSchema = z.object({
  trials: z
    .array(
      z.object({ config: configSchema, result: z.custom((result) => result !== undefined, 'is missing') }),
    )
    .default([]),
});

/** The past trials that the options give, with each result read as an evaluator's is. Throws for a malformed list. */
export function trialsIn(
  options: { readonly trials?: unknown },
  { objectives, requirements }: Problem,
): Trials {
  const { data, error } = optionsSchema.safeParse(options, { error: describeIssue });
  if (!data) {
    const faults = faultsOf(error).slice(0, 5);
    throw new TypeError(faults.map((fault) => `options.${describeFault(fault)}`).join('\n'));
  }
  const trials = data.trials.map(({ config, result }, index) => ({
    config,
    outcome: readResult(result, objectives, requirements),
    place: `index ${index}`,
  }));
  return { source: 'options.trials', trials };
}
