import { isFailed, isValid, type Candidate, type FailedCandidate, type ValidCandidate } from '../candidate';
import type { RunState } from './state';

export function candidateById(state: RunState, id: number): Candidate | undefined {
  return state.candidates[id - 1];
}

export function latestFailures(state: RunState, count: number): FailedCandidate[] {
  return state.failed
    .slice(-count)
    .flatMap((id) => candidateById(state, id) ?? [])
    .filter(isFailed);
}

export function pendingIn(state: RunState): Candidate[] {
  return [...state.unsettled].flatMap((id) => candidateById(state, id) ?? []);
}

export function validById(state: RunState, id: number | null | undefined): ValidCandidate | null {
  const candidate = state.candidates[(id ?? 0) - 1];
  return candidate && isValid(candidate) ? candidate : null;
}
