import type { Job, OpenEvaluator } from '../evaluators/evaluator';
import { inspect } from '../evaluators/inspect';
import { withCodeNamed } from '../problem/code/files';
import { factsOf } from '../problem/evaluators/kinds';
import type { Problem } from '../problem/schema';
import type { Outcome } from '../run/candidate';
import { mainLineOf } from '../run/causes';
import { say } from './output/terminal';

/** Measures a job that came from elsewhere. Its config is checked against this machine's own problem first. */
export async function measureChecked(
  problem: Problem,
  parts: OpenEvaluator,
  job: Job,
  signal: AbortSignal,
): Promise<Outcome> {
  // A command's inspection only checks and identifies the config, which the run has done. It may cost a whole build.
  const evaluator = {
    ...parts.evaluator,
    ...(factsOf(problem.evaluator).needsMachine && { inspect: undefined }),
  };
  const { failure, artifact } = await inspect({ ...parts, evaluator, problem, signal }, job.config);
  const outcome: Outcome = failure
    ? { status: 'failed', failure }
    : await parts.evaluator.evaluate({ ...job, artifact }, signal);
  const result = job.reporting?.stopped.aborted
    ? 'stopped early'
    : outcome.status === 'valid'
      ? JSON.stringify(outcome.objectives)
      : mainLineOf(outcome.failure.message);
  say(`${JSON.stringify(withCodeNamed(problem.parameters, job.config)).slice(0, 200)}: ${result}`);
  return outcome;
}
