import { canonicalKey } from '../base/json';
import { inParallel } from '../base/parallel';
import { inFlightFor, type Job } from '../evaluators/evaluator';
import { deriveSeed } from '../numeric/random';
import { factsOf } from '../problem/evaluators/kinds';
import { openMeasurements, type Candidate } from '../run/candidate';
import { RunStop } from '../run/limits/stop';
import { candidateById } from '../run/state/candidates';
import type { RunState } from '../run/state/state';
import type { Context } from './context';
import { recordSetup } from './setup';
import { evaluateInSteps } from './steps/evaluate';

const WAITING = 'Waiting for results. Measure the candidates that wait, and enter what you find.';

/** Makes every measurement that these candidates have reserved, and logs each as it arrives. */
export async function evaluateAll(context: Context, candidates: readonly Candidate[]): Promise<void> {
  const tasks = candidates.flatMap((candidate) =>
    seriesOf(context.state, candidate).map((series) => () => measureSeries(context, candidate, series)),
  );
  await evaluate(context, tasks);
}

/** The candidate's open measurements, in series that may run at once. Repeats in steps wait for the first, which may be stopped. */
export function seriesOf({ problem }: RunState, candidate: Candidate): number[][] {
  const open = openMeasurements(candidate);
  return problem.steps && open.length > 0 ? [open] : open.map((index) => [index]);
}

export async function measureSeries(
  context: Context,
  candidate: Candidate,
  series: readonly number[],
): Promise<void> {
  for (const index of series) {
    if (candidateById(context.state, candidate.id)?.status === 'stopped') return;
    await measure(context, candidate, index);
  }
}

/** Makes the further measurements that the search has planned, and begins them in their order. */
export async function evaluateRemeasurements(context: Context): Promise<void> {
  const { state } = context;
  const tasks = state.remeasurements.flatMap(({ candidate: id, measurement }) => {
    const candidate = candidateById(state, id);
    return candidate ? () => measure(context, candidate, measurement) : [];
  });
  await evaluate(context, tasks);
}

async function evaluate(context: Context, tasks: readonly (() => Promise<void>)[]): Promise<void> {
  const { problem } = context.state;
  if (tasks.length > 0 && factsOf(problem.evaluator).byHand) throw new RunStop('waiting', WAITING);
  await inParallel(tasks, inFlightFor(context.evaluator, context.state));
}

/** Makes the measurements of the candidates that are to be tried or measured again. */
export async function evaluateRequeued(context: Context): Promise<void> {
  const { state } = context;
  const requeued = [...state.requeued.keys()].flatMap((id) => candidateById(state, id) ?? []);
  await evaluateAll(context, requeued);
}

async function measure(context: Context, candidate: Candidate, measurement: number): Promise<void> {
  const { state, evaluator, signal, record, now } = context;
  const { id, generation, config, artifact, earlierFailures } = candidate;
  const place = { generation, candidate: id, measurement };
  signal.throwIfAborted();
  // A person may have narrowed a parameter or withdrawn the candidate while it was queued.
  const isDropped = (): boolean => candidateById(state, id)?.status === 'dropped';
  await context.recordDecision(() => (isDropped() ? null : { type: 'evaluation-started', ...place }));
  if (isDropped()) return;
  // A candidate that is tried again gets a new random seed, since the old one could fail in the same way.
  const retry = earlierFailures.length > 0 ? [earlierFailures.length] : [];
  const seed = deriveSeed(state.settings.seed, canonicalKey(config), measurement, ...retry);
  const start = now();
  const jobId = [state.id, id, measurement, ...retry].join('-');
  const job: Job = { id: jobId, config, artifact, seed, retrying: retryingFor(context, id) };
  const outcome = await (state.problem.steps
    ? evaluateInSteps(context, job, place)
    : evaluator.evaluate(job, signal));
  // A queue's workers may join, or be replaced, after the run has started.
  if (outcome.worker) await recordSetup(context);
  await record({ type: 'evaluation-finished', ...place, outcome, durationMs: now() - start });
  if (outcome.status === 'failed') stopOnFailure(state, `Candidate ${id} failed`, outcome.failure.message);
}

/** Throws a stop if the run is set to pause when an evaluation fails. */
export function stopOnFailure({ settings }: RunState, what: string, cause: string): void {
  if (settings.stopOnFailure)
    throw new RunStop('failure', `${what}, and the run is set to pause then: ${cause}`);
}

/** The retry policy of an evaluation, with the callbacks that log its retries and timeouts. */
export function retryingFor({ state, record }: Context, candidate: number): Job['retrying'] {
  return {
    policy: state.settings.retry,
    onRetry: (wait) => record({ type: 'evaluation-retried', candidate, ...wait }),
    onTimeout: (timeout) => record({ type: 'evaluation-timed-out', candidate, ...timeout }),
  };
}
