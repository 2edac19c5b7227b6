import { deriveSeed } from '../numeric/random';
import { canonicalKey } from '../problem/json';
import type { Candidate } from '../run/candidate';
import { candidatesIn, lastRound } from '../run/state';
import type { Context } from './context';
import { inParallel } from './parallel';

/** Makes every measurement that the round has reserved, and logs each as it arrives. */
export async function evaluateRound(context: Context): Promise<void> {
  const { state } = context;
  const round = lastRound(state);
  const tasks = candidatesIn(state, round ? [round] : []).flatMap((candidate) =>
    candidate.measurements.flatMap((outcome, index) =>
      outcome ? [] : [() => measure(context, candidate, index)],
    ),
  );
  await inParallel(tasks, state.settings.concurrency);
}

async function measure(context: Context, candidate: Candidate, measurement: number): Promise<void> {
  const { state, evaluator, signal, record, now } = context;
  const { id, generation, config, artifact } = candidate;
  const place = { generation, candidate: id, measurement };
  signal.throwIfAborted();
  await record({ type: 'evaluation-started', ...place });
  const seed = deriveSeed(state.settings.seed, canonicalKey(config), measurement);
  const start = now();
  const outcome = await evaluator.evaluate({ config, artifact, seed }, signal);
  await record({ type: 'evaluation-finished', ...place, outcome, durationMs: now() - start });
}
