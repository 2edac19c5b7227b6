import { roomInBudget } from '../../../run/limits/budget';
import { candidateById } from '../../../run/state/candidates';
import type { RunState } from '../../../run/state/state';
import type { LoopContext } from '../context';
import { paretoStateOf, resultCount } from '../state/state';
import { candidateForNoiseCheck, mayRemeasure } from './check';
import { heldBack } from './confirm';
import { needsEstimates, showsNoise, updateEstimates } from './update';

/**
 * What the loop has to do about noise between two rounds, or null. It measures one candidate twice to find noise,
 * estimates the results as soon as there is some, and reviews them after each generation.
 */
export function noiseStepFor(context: LoopContext): (() => Promise<void>) | null {
  const { state } = context;
  const toCheck = candidateForNoiseCheck(state);
  if (toCheck) return () => remeasure(context, 'noise-check', [toCheck.id]);
  if (state.noise === null && needsEstimates(state)) return () => updateEstimates(context);
  const generation = state.generations.at(-1);
  const unreviewed = generation?.finished && generation.index > paretoStateOf(state).reviewedGeneration;
  return unreviewed && showsNoise(state) && !isTooSoon(state) ? () => review(context) : null;
}

/** A review waits until the results have grown by this share, so that all reviews together take linear time. */
const SMALLEST_GROWTH = 0.02;

/** A review that was interrupted after its estimates has no new results, and goes on. */
function isTooSoon(state: RunState): boolean {
  const estimatedAt = paretoStateOf(state).estimatedAt ?? 0;
  const arrived = resultCount(state) - estimatedAt;
  return arrived > 0 && arrived < SMALLEST_GROWTH * estimatedAt;
}

/** Estimates the results, and measures doubtful candidates again where that is worth more than new ones. */
async function review(context: LoopContext): Promise<void> {
  const { state } = context;
  await updateEstimates(context);
  const { doubtfulCandidates } = await import('./doubt');
  const room = mayRemeasure(state) ? roomInBudget(state) - heldBack(state) : 0;
  await remeasure(context, 'doubt', room > 0 ? doubtfulCandidates(state, room) : []);
}

async function remeasure(
  { state, record, pacing }: LoopContext,
  purpose: 'noise-check' | 'doubt',
  ids: readonly number[],
): Promise<void> {
  await record({ type: 'remeasurements-planned', purpose, candidates: [...ids] });
  await pacing.measure([...new Set(ids)].flatMap((id) => candidateById(state, id) ?? []));
}
