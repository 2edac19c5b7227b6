import { own } from '../../../base/json';
import { mean, sum } from '../../../numeric/paired';
import { deviationOf } from '../../../numeric/student';
import { isValid, numbersOf, validOutcomes, type ValidCandidate } from '../../../run/candidate';
import { decidingNames, noiseAt, type Noise, type ResultEstimate } from '../../../run/noise/state';
import type { RunState } from '../../../run/state/state';

/** The noise of each number that decides the run, and the candidates' values with their luck taken out. */
export function estimateResults(state: RunState): { noise: Noise; estimates: ResultEstimate[] } {
  const candidates = state.candidates.filter(isValid).filter(({ sameAs }) => sameAs === null);
  const names = decidingNames(state.problem);
  const noise = Object.fromEntries(names.map((name) => [name, noiseIn(candidates, name)]));
  const estimators = names.map((name) => [name, shrinking(candidates, name, noise)] as const);
  const estimates = candidates.map((candidate) => {
    const beliefs = estimators.flatMap(([name, estimate]) =>
      name in candidate.means ? [{ name, ...estimate(candidate) }] : [],
    );
    return {
      candidate: candidate.id,
      values: Object.fromEntries(beliefs.map(({ name, value }) => [name, value])),
      errors: Object.fromEntries(beliefs.map(({ name, error }) => [name, error])),
    };
  });
  return { noise, estimates };
}

function valuesOf({ measurements }: ValidCandidate, name: string): number[] {
  return validOutcomes(measurements).flatMap((outcome) => own(numbersOf(outcome), name) ?? []);
}

/** Pools the scatter of the candidates that were measured more than once. Positive values scatter in proportion. */
function noiseIn(candidates: readonly ValidCandidate[], name: string): Noise[string] {
  const samples = candidates.map((candidate) => valuesOf(candidate, name));
  const relative = samples.flat().every((value) => value > 0);
  const repeated = samples.filter((values) => values.length > 1);
  const squares = repeated.map((values) => {
    const deviation = deviationOf(values) / (relative ? mean(values) : 1);
    return deviation * deviation * (values.length - 1);
  });
  const freedom = sum(repeated.map((values) => values.length - 1));
  return { size: freedom > 0 ? Math.sqrt(sum(squares) / freedom) : 0, relative };
}

/** Pulls each mean towards the mean of all, the further the less its own measurements say. */
function shrinking(
  candidates: readonly ValidCandidate[],
  name: string,
  noise: Noise,
): (candidate: ValidCandidate) => { value: number; error: number } {
  const means = candidates.flatMap((candidate) => own(candidate.means, name) ?? []);
  const centre = mean(means);
  const spread = means.length > 1 ? deviationOf(means) : 0;
  return (candidate) => {
    const measured = candidate.means[name] ?? NaN;
    const error = noiseAt(noise, name, measured) / Math.sqrt(valuesOf(candidate, name).length);
    const trust = error === 0 || spread === 0 ? 1 : (spread * spread) / (spread * spread + error * error);
    return { value: measured + (1 - trust) * (centre - measured), error: error * Math.sqrt(trust) };
  };
}

/** Up to `room` candidates whose next measurement is worth more than a new candidate. */
export function doubtfulCandidates(state: RunState, room: number): number[] {
  const once = state.front.filter(({ sameAs, measurements }) => sameAs === null && measurements.length === 1);
  return once.slice(0, Math.min(1, room)).map(({ id }) => id);
}
