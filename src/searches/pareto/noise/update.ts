import { isOutdated, isValid, type Candidate } from '../../../run/candidate';
import type { RunState } from '../../../run/state/state';
import type { ParetoContext } from '../context';
import { paretoStateOf, resultCount } from '../state/state';

/** Whether the results are noisy, and some have arrived since they were last estimated. */
export function needsEstimates(state: RunState): boolean {
  const isStale = paretoStateOf(state).estimatedAt !== resultCount(state);
  return showsNoise(state) && isStale && state.candidates.some((one) => isValid(one) && !one.outdated);
}

/** Whether the problem says that its results are noisy, or the run has seen that they are. */
export function showsNoise({ problem, repeatability }: RunState): boolean {
  return problem.evaluator.noisy ?? repeatability === 'varies';
}

/** Estimates the true values of the candidates again, if that is due. */
export async function updateEstimates({ state, record }: ParetoContext): Promise<void> {
  if (!needsEstimates(state)) return;
  const { estimateResults } = await import('./estimate');
  await record({ type: 'results-estimated', ...estimateResults(withoutOutdated(state)) });
}

/** The state as estimates see it. Results of an earlier set-up say nothing about the noise or the values of this one. */
function withoutOutdated(state: RunState): RunState {
  if (state.frontSetup === 0) return state;
  const candidates = state.candidates.map((one): Candidate =>
    isOutdated(one) ? { ...one, status: 'dropped' } : one,
  );
  return { ...state, candidates };
}
