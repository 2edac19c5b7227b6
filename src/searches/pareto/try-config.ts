import { newId } from '../../base/id';
import type { TryContext } from '../../engine/context';
import type { TriedText } from '../../engine/search';
import { TRY_PREFIX, type Inspection } from '../../evaluators/evaluator';
import { inspect } from '../../evaluators/inspect';
import { withCodeNamed } from '../../problem/code/files';
import { normaliseConfig } from '../../problem/config';
import type { Values } from '../../problem/objectives';
import { describeMargin, marginOf, unmetBy, type Requirement } from '../../problem/requirements';
import type { Config, Problem } from '../../problem/schema';
import { numbersOf, type Outcome } from '../../run/candidate';

export interface TriedConfig extends Pick<Inspection, 'rendered' | 'artifact'> {
  /** As the evaluator got it. */
  readonly config: Config;
  readonly outcome: Outcome;
  /** The names of the requirements that a valid outcome misses. */
  readonly unmet: readonly string[];
  readonly durationMs: number;
}

/** Takes one config the whole way of a candidate, outside any run. Rejects if the evaluator can't start. */
export async function tryConfig(problem: Problem, given: Config, context: TryContext): Promise<TriedConfig> {
  const { evaluator, signal, now } = context;
  const config = normaliseConfig(problem.parameters, given);
  await evaluator.start?.(signal);
  const { failure, rendered, artifact } = await inspect({ ...context, problem }, config);
  const start = now();
  const outcome: Outcome = failure
    ? { status: 'failed', failure }
    : await evaluator.evaluate({ id: TRY_PREFIX + newId(), config, artifact, seed: 0 }, signal);
  const unmet = outcome.status === 'valid' ? unmetBy(problem.requirements ?? [], numbersOf(outcome)) : [];
  return { config, rendered, artifact, outcome, unmet, durationMs: now() - start };
}

export function describeTriedConfig(
  { parameters, requirements = [] }: Problem,
  { config, outcome, durationMs }: TriedConfig,
): TriedText {
  const { feedback, output, folder } = outcome;
  const result =
    outcome.status === 'valid'
      ? {
          Objectives: JSON.stringify(outcome.objectives),
          Metrics: outcome.metrics && JSON.stringify(outcome.metrics),
          Requirements: requirements.map((one) => describeTriedRequirement(one, numbersOf(outcome))).join(''),
        }
      : { [`Failed (${outcome.failure.phase})`]: outcome.failure.message };
  const facts = {
    Config: JSON.stringify(withCodeNamed(parameters, config)),
    ...result,
    Feedback: feedback,
    Took: `${(durationMs / 1000).toFixed(1)} s`,
    Artifacts: folder,
    Output: output && `\n${output}`,
  };
  const lines = Object.entries(facts).flatMap(([label, text]) => (text ? `${label}: ${text}` : []));
  return { text: lines.join('\n'), failed: outcome.status === 'failed' };
}

function describeTriedRequirement(requirement: Requirement, values: Values): string {
  return `\n  ${marginOf(requirement, values) < 0 ? 'missed' : 'met'}: ${describeMargin(requirement, values)}`;
}
