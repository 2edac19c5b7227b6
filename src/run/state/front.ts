import type { ValidCandidate } from '../candidate';

/** The front, and a candidate that may be off it, in the order of admission. */
export function frontWith(
  front: readonly ValidCandidate[],
  candidate: ValidCandidate | null,
): readonly ValidCandidate[] {
  return candidate && !front.includes(candidate) ? [...front, candidate].sort((a, b) => a.id - b.id) : front;
}
