import type { Candidate } from '../run/candidate';
import { candidateById } from '../run/state/candidates';
import type { RunState } from '../run/state/state';

/** The valid measurements of one objective. A cached candidate has those of the one whose result it shares. */
export function measuredValues(state: RunState, candidate: Candidate, objective: string): number[] {
  const { measurements } =
    (candidate.sameAs === null ? undefined : candidateById(state, candidate.sameAs)) ?? candidate;
  return measurements.flatMap((outcome) =>
    outcome?.status === 'valid' ? (outcome.objectives[objective] ?? []) : [],
  );
}

/** The lowest and the highest measurement of one objective, or null if they do not differ. */
export function spreadOf(
  state: RunState,
  candidate: Candidate,
  objective: string,
): readonly [number, number] | null {
  const values = measuredValues(state, candidate, objective);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  return low < high ? [low, high] : null;
}
