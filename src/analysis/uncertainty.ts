import { own } from '../base/json';
import { rounded } from '../base/wording';
import { numbersOf, validOutcomes, type Candidate, type ValidCandidate } from '../run/candidate';
import { errorOf, isNoisy, type Noise } from '../run/noise/state';
import { candidateById } from '../run/state/candidates';
import type { RunState } from '../run/state/state';

/** An error bar reaches this many standard errors to each side, and a smaller difference counts as noise. */
export const ERRORS_OF_DOUBT = 2;

/** The noise that the run has estimated, or null if it goes by plain means. */
export function noiseIn(state: RunState): Noise | null {
  return isNoisy(state) ? state.noise : null;
}

/** Whether one config gives different values of this number. A noisy run may also have exact ones, such as a size. */
export function varies(state: RunState, name: string): boolean {
  return (own(noiseIn(state) ?? {}, name)?.size ?? 0) > 0;
}

/** The valid measurements behind a candidate's values. A cached candidate has those of the one whose result it shares. */
export function measurementCount(state: RunState, { id, sameAs }: Candidate): number {
  return validOutcomes(candidateById(state, sameAs ?? id)?.measurements ?? []).length;
}

/** The two ends of the error bar of one objective, or null if the value is exact. */
export function errorBarOf(
  state: RunState,
  candidate: ValidCandidate,
  name: string,
): readonly [number, number] | null {
  const value = own(numbersOf(candidate), name);
  const reach = ERRORS_OF_DOUBT * errorOf(noiseIn(state), candidate, name);
  return value !== undefined && reach > 0 ? [value - reach, value + reach] : null;
}

/** A value for a table, such as "171.3 ± 4.2". An exact one has no error, and keeps one more digit. */
export function withError(value: number, error: number): string {
  return error > 0 ? `${rounded(value)} ± ${rounded(error, 2)}` : String(rounded(value, 5));
}

/** How much one measurement scatters, such as "Results are noisy, by about 5% in time." Null in an exact run. */
export function describeNoise(state: RunState): string | null {
  if (!isNoisy(state)) return null;
  const amounts = Object.entries(state.noise ?? {})
    .filter(([, { size }]) => size > 0)
    .map(([name, { size, relative }]) => {
      const unit = state.problem.objectives.find((objective) => objective.name === name)?.unit;
      const amount = relative
        ? `${rounded(100 * size, 2)}%`
        : [rounded(size, 2), unit ?? []].flat().join(' ');
      return `${amount} in ${name}`;
    });
  return amounts.length > 0
    ? `Results are noisy, by about ${new Intl.ListFormat('en-GB').format(amounts)}.`
    : 'Results are noisy, by an amount that is not known yet.';
}
