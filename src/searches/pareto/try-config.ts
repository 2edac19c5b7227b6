import { newId } from '../../base/id';
import type { Context } from '../../engine/context';
import type { Inspection } from '../../evaluators/evaluator';
import { inspect } from '../../evaluators/inspect';
import { normaliseConfig } from '../../problem/config';
import type { Config, Problem } from '../../problem/schema';
import type { Outcome } from '../../run/candidate';

export interface Tried extends Pick<Inspection, 'rendered' | 'artifact'> {
  /** As the evaluator got it. */
  readonly config: Config;
  readonly outcome: Outcome;
  readonly durationMs: number;
}

/** Takes one config the whole way of a candidate, outside any run. Rejects if the evaluator can't start. */
export async function tryConfig(
  problem: Problem,
  given: Config,
  context: Pick<Context, 'evaluator' | 'checkConstraints' | 'signal' | 'now'>,
): Promise<Tried> {
  const { evaluator, signal, now } = context;
  const config = normaliseConfig(problem.parameters, given);
  await evaluator.start(signal);
  const { failure, rendered, artifact } = await inspect({ ...context, problem }, config);
  const start = now();
  const outcome: Outcome = failure
    ? { status: 'failed', failure }
    : await evaluator.evaluate({ id: `try-${newId()}`, config, artifact, seed: 0 }, signal);
  return { config, rendered, artifact, outcome, durationMs: now() - start };
}
