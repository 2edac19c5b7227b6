import { isValid } from '../../../run/candidate';
import type { RunState } from '../../../run/state/state';
import type { ParetoContext } from '../context';
import { paretoStateOf, resultCount } from '../state/state';

/** Whether the results are noisy, and some have arrived since they were last estimated. */
export function needsEstimates(state: RunState): boolean {
  const isStale = paretoStateOf(state).estimatedAt !== resultCount(state);
  return showsNoise(state) && isStale && state.candidates.some(isValid);
}

/** Whether the problem says that its results are noisy, or the run has seen that they are. */
export function showsNoise({ problem, repeatability }: RunState): boolean {
  return problem.evaluator.noisy ?? repeatability === 'varies';
}

/** Estimates the true values of the candidates again, if that is due. */
export async function updateEstimates({ state, record }: ParetoContext): Promise<void> {
  if (!needsEstimates(state)) return;
  const { estimateResults } = await import('./estimate');
  await record({ type: 'results-estimated', ...estimateResults(state) });
}
