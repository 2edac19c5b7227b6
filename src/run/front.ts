import { dominates, frontOf } from '../pareto/dominance';
import { minimaxOrder } from '../pareto/minimax';
import type { ValidCandidate } from './candidate';
import { candidatesIn, isValid, type RunState } from './state';

/** The front among candidates that are in the order of admission. */
export function frontAmong(candidates: readonly ValidCandidate[]): ValidCandidate[] {
  return frontOf(candidates.map(({ point }) => point)).flatMap((index) => candidates[index] ?? []);
}

/** The minimax choice. With nothing valid there is none. */
export function bestOf(front: readonly ValidCandidate[]): ValidCandidate | null {
  return front[minimaxOrder(front.map(({ point }) => point))[0] ?? -1] ?? null;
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
  const [first] = state.generations;
  const seeds =
    first?.index === 0
      ? candidatesIn(
          state,
          first.rounds.filter(({ kind }) => kind === 'seeds'),
        ).filter(isValid)
      : [];
  if (seeds.length === 0) return null;
  const rivals = frontAmong(state.candidates.filter(isValid).filter(({ generation }) => generation > 0));
  const dominated = seeds.filter((seed) => rivals.some((rival) => dominates(rival.point, seed.point))).length;
  return { valid: seeds.length, dominated, beaten: dominated === seeds.length };
}
