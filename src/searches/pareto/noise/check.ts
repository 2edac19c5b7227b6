import { mostBalanced } from '../../../pareto/minimax';
import { factsOf } from '../../../problem/evaluators/kinds';
import { isValid, wasMeasured, type ValidCandidate } from '../../../run/candidate';
import { roomInBudget } from '../../../run/limits/budget';
import { validSeeds } from '../../../run/noise/claim';
import type { RunState } from '../../../run/state/state';
import { paretoStateOf } from '../state/state';

/** A person is asked to measure a candidate again only if they have said that their results are noisy, or may be. */
export function mayRemeasure({ problem, settings }: Pick<RunState, 'problem' | 'settings'>): boolean {
  return !factsOf(problem.evaluator).byHand || problem.evaluator.noisy === true || settings.checkNoise;
}

/** Whether a run spends one evaluation to learn if its results are noisy. It does if a surrogate or a claim needs it. */
export function checksForNoise(run: Pick<RunState, 'problem' | 'settings'>, hasSeed: boolean): boolean {
  const { noisy, repeats = 1 } = run.problem.evaluator;
  const { checkNoise, proposer, generations } = run.settings;
  if (noisy !== undefined || repeats > 1 || !mayRemeasure(run)) return false;
  return checkNoise || (generations !== 0 && (hasSeed || proposer === 'builtin' || proposer === 'hybrid'));
}

/** The candidate to measure a second time, to learn if the results are noisy, or null if that is not due. */
export function candidateForNoiseCheck(state: RunState): ValidCandidate | null {
  if (state.repeatability !== 'unknown' || paretoStateOf(state).checkedNoise) return null;
  // The last evaluation of a budget is better spent on a new candidate.
  if (roomInBudget(state) < 2) return null;
  const seeds = validSeeds(state).filter(wasMeasured);
  if (!checksForNoise(state, seeds.length > 0)) return null;
  return (
    seeds[0] ??
    mostBalanced(state.front.filter(wasMeasured)) ??
    state.candidates.filter(isValid).find(wasMeasured) ??
    null
  );
}
