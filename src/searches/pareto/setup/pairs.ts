import { own } from '../../../base/json';
import { numbersOf, setupOf, type Candidate, type Measurement } from '../../../run/candidate';
import type { RunState } from '../../../run/state/state';

/** One number of one candidate, as each of two set-ups measured it. Neither list is empty. */
export interface SetupPair {
  readonly candidate: number;
  readonly before: readonly number[];
  readonly after: readonly number[];
}

export function measuredUnder({ measurements }: Candidate, setup: number): Measurement[] {
  return measurements
    .filter((one) => one !== null)
    .filter((one) => one.status !== 'stopped' && setupOf(one) === setup);
}

export function isValidUnder(candidate: Candidate, setup: number): boolean {
  return measuredUnder(candidate, setup).some(({ status }) => status === 'valid');
}

export function valuesUnder(candidate: Candidate, setup: number, name: string): number[] {
  return measuredUnder(candidate, setup).flatMap((one) =>
    one.status === 'valid' ? (own(numbersOf(one), name) ?? []) : [],
  );
}

export function pairsBetween(state: RunState, from: number, to: number, name: string): SetupPair[] {
  return state.candidates
    .filter(({ measurements }) => measurements.length > 1)
    .map((one) => ({
      candidate: one.id,
      before: valuesUnder(one, from, name),
      after: valuesUnder(one, to, name),
    }))
    .filter(({ before, after }) => before.length > 0 && after.length > 0);
}
