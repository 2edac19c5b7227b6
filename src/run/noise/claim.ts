import { isEligible, isValid, type ValidCandidate } from '../candidate';
import { validById } from '../state/candidates';
import { candidatesIn } from '../state/generations';
import type { RunState } from '../state/state';
import type { Confirmation } from './confirmation';
import { isNoisy } from './state';

export function validSeeds(state: RunState): ValidCandidate[] {
  const rounds = state.generations[0]?.rounds.filter(({ kind }) => kind === 'seeds') ?? [];
  return candidatesIn(state, rounds).filter(isValid);
}

/**
 * The confirmation that says whether a noisy run beat its seed. That is the latest gain which no later confirmation
 * has taken back, or else the latest comparison with a seed.
 */
export function seedConfirmation(state: RunState): Confirmation | null {
  if (!isNoisy(state) || state.confirmations.length === 0) return null;
  const seeds = validSeeds(state).map(({ id }) => id);
  const all = state.confirmations.filter(
    ({ candidate, comparedWith }) => seeds.includes(comparedWith) && !seeds.includes(candidate),
  );
  const standing = all.filter((one) => one === all.findLast(({ candidate }) => candidate === one.candidate));
  return standing.findLast((one) => confirmedWinner(state, one)) ?? all.at(-1) ?? null;
}

/** The candidate that a confirmation showed to be better, as long as it may still be chosen. */
export function confirmedWinner(state: RunState, confirmation: Confirmation | null): ValidCandidate | null {
  const winner = confirmation?.verdict === 'better' ? validById(state, confirmation.candidate) : null;
  return winner && isEligible(winner) ? winner : null;
}
