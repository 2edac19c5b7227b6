import { deriveSeed } from '../numeric/random';
import { canonicalKey } from '../problem/json';
import type { Candidate } from '../run/candidate';
import { candidateById, candidatesIn, lastRound } from '../run/state';
import type { Context } from './context';
import { inParallel } from './parallel';

type Bench = Omit<Context, 'proposer' | 'checkConstraints'>;

/** Makes every measurement that the round has reserved, and logs each as it arrives. */
export async function evaluateRound(context: Bench): Promise<void> {
  const { state } = context;
  const round = lastRound(state);
  await evaluateAll(context, candidatesIn(state, round ? [round] : []));
}

/** Makes the measurements of the candidates that are to be tried or measured again. */
export async function evaluateRequeued(context: Bench): Promise<void> {
  const { state } = context;
  await evaluateAll(
    context,
    [...state.requeued.keys()].flatMap((id) => candidateById(state, id) ?? []),
  );
}

async function evaluateAll(context: Bench, candidates: readonly Candidate[]): Promise<void> {
  const tasks = candidates.flatMap((candidate) =>
    candidate.measurements.flatMap((outcome, index) =>
      outcome ? [] : [() => measure(context, candidate, index)],
    ),
  );
  await inParallel(tasks, context.state.settings.concurrency);
}

async function measure(context: Bench, candidate: Candidate, measurement: number): Promise<void> {
  const { state, evaluator, signal, record, now } = context;
  const { id, generation, config, artifact, earlierFailures } = candidate;
  const place = { generation, candidate: id, measurement };
  signal.throwIfAborted();
  await record({ type: 'evaluation-started', ...place });
  // The same seed could fail in the same way again.
  const retry = earlierFailures.length > 0 ? [earlierFailures.length] : [];
  const seed = deriveSeed(state.settings.seed, canonicalKey(config), measurement, ...retry);
  const start = now();
  const outcome = await evaluator.evaluate({ config, artifact, seed }, signal);
  await record({ type: 'evaluation-finished', ...place, outcome, durationMs: now() - start });
}
