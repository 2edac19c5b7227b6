import { shorten } from '../base/wording';
import { faultsIn } from '../problem/config';
import type { Config, Problem } from '../problem/schema';
import type { ConstraintCheck, Evaluator, Inspection } from './evaluator';
import { TEXT_LIMITS } from './result';

interface InspectionContext {
  readonly problem: Problem;
  readonly evaluator: Evaluator;
  readonly checkConstraints: ConstraintCheck;
  readonly signal: AbortSignal;
}

/** Checks a config against the parameters, the constraints and the evaluator. None of that costs an evaluation. */
export async function inspect(
  { problem, checkConstraints, evaluator, signal }: InspectionContext,
  config: Config,
): Promise<Inspection> {
  const faults = faultsIn(problem.parameters, config);
  const [message] =
    faults.length > 0
      ? [shorten(faults.join('; '), TEXT_LIMITS.message)]
      : await checkConstraints([config], signal);
  if (message) return { failure: { phase: 'validate', message } };
  return evaluator.inspect?.(config, signal) ?? {};
}
