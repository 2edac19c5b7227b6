import { configKey } from '../../problem/code/keys';
import { normaliseConfig } from '../../problem/config';
import type { Problem } from '../../problem/schema';
import { isFailed, isValid, type Candidate, type FailedCandidate, type ValidCandidate } from '../candidate';
import type { NoiseState } from '../noise/state';
import type { EvaluationState } from './evaluations';

export interface CandidateState {
  /** The candidate with id n is at index n - 1. */
  readonly candidates: readonly Candidate[];
  /** The members of the front, in the order of admission. */
  readonly front: readonly ValidCandidate[];
  /** The ids of the failed candidates, ascending. */
  readonly failed: readonly number[];
  /** The ids of the candidates that wait for their first result, ascending. */
  readonly unsettled: ReadonlySet<number>;
  /** The candidate for each canonical key of a config. The problem's example is seen too, and has null. */
  readonly seen: ReadonlyMap<string, number | null>;
}

export function noCandidates({ example, parameters }: Problem): CandidateState {
  const seen = new Map(example ? [[configKey(parameters, normaliseConfig(parameters, example)), null]] : []);
  return { candidates: [], front: [], failed: [], unsettled: new Set(), seen };
}

export function candidateById(state: CandidateState, id: number): Candidate | undefined {
  return state.candidates[id - 1];
}

export function validById(state: CandidateState, id: number | null | undefined): ValidCandidate | null {
  const candidate = candidateById(state, id ?? 0);
  return candidate && isValid(candidate) ? candidate : null;
}

export function latestFailures(state: CandidateState, count: number): FailedCandidate[] {
  return state.failed
    .slice(-count)
    .flatMap((id) => candidateById(state, id) ?? [])
    .filter(isFailed);
}

/** The candidates that wait for their first result. */
export function pendingIn(state: CandidateState): Candidate[] {
  return [...state.unsettled].flatMap((id) => candidateById(state, id) ?? []);
}

/** The candidates that wait for any result: a first one, or a further one that was planned or queued. */
export function awaitingResults(state: CandidateState & EvaluationState & NoiseState): Candidate[] {
  const ids = new Set([
    ...state.unsettled,
    ...state.requeued.keys(),
    ...state.remeasurements.map(({ candidate }) => candidate),
  ]);
  return [...ids].flatMap((id) => candidateById(state, id) ?? []);
}
