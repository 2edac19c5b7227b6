import { validSeeds } from '../../analysis/preferences';
import { dominates, frontOf } from '../../pareto/dominance';
import { minimaxOrder } from '../../pareto/minimax';
import { isValid, type ValidCandidate } from '../candidate';
import { validById } from './candidates';
import type { RunState } from './state';

/** The front among candidates that are in the order of admission. */
export function frontAmong(candidates: readonly ValidCandidate[]): ValidCandidate[] {
  return frontOf(candidates.map(({ point }) => point)).flatMap((index) => candidates[index] ?? []);
}

/** The minimax choice. With nothing valid there is none. */
export function bestOf(front: readonly ValidCandidate[]): ValidCandidate | null {
  return front[minimaxOrder(front.map(({ point }) => point))[0] ?? -1] ?? null;
}

/** For a prompt problem, the best mean among the validated candidates. Otherwise the minimax choice. */
export function bestIn(state: RunState): ValidCandidate | null {
  return state.evolution ? validById(state, state.evolution.best) : bestOf(state.front);
}

/** A later and shorter prompt may equal the best one's score, and the best is still handed out with the front. */
export function frontWithBest(state: RunState): readonly ValidCandidate[] {
  const best = state.evolution && bestIn(state);
  return best && !state.front.includes(best)
    ? [...state.front, best].sort((a, b) => a.id - b.id)
    : state.front;
}

export interface SeedComparison {
  readonly valid: number;
  /** Valid seeds that a later candidate dominates. */
  readonly dominated: number;
  /** All of them are. */
  readonly beaten: boolean;
}

/** Whether the run beat its seeds. Null without a valid seed. */
export function compareWithSeeds(state: RunState): SeedComparison | null {
  const seeds = validSeeds(state);
  if (seeds.length === 0) return null;
  const rivals = frontAmong(state.candidates.filter(isValid).filter(({ generation }) => generation > 0));
  const dominated = seeds.filter((seed) => rivals.some((rival) => dominates(rival.point, seed.point))).length;
  return { valid: seeds.length, dominated, beaten: dominated === seeds.length };
}
