import { frontOf } from '../../pareto/dominance';
import { minimaxOrder } from '../../pareto/minimax';
import type { ValidCandidate } from '../candidate';

/** The front among candidates that are in the order of admission. */
export function frontAmong(candidates: readonly ValidCandidate[]): ValidCandidate[] {
  return frontOf(candidates.map(({ point }) => point)).flatMap((index) => candidates[index] ?? []);
}

/** The minimax choice. With nothing valid there is none. */
export function bestOf(front: readonly ValidCandidate[]): ValidCandidate | null {
  return front[minimaxOrder(front.map(({ point }) => point))[0] ?? -1] ?? null;
}

/** The front, and a candidate that may be off it, in the order of admission. */
export function frontWith(
  front: readonly ValidCandidate[],
  candidate: ValidCandidate | null,
): readonly ValidCandidate[] {
  return candidate && !front.includes(candidate) ? [...front, candidate].sort((a, b) => a.id - b.id) : front;
}
