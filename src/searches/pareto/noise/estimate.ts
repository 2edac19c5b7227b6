import { mapValues, own } from '../../../base/json';
import { randomFrom } from '../../../numeric/random';
import { numbersOf, type ValidCandidate } from '../../../run/candidate';
import { decidingNames, type Noise, type ResultEstimate } from '../../../run/noise/state';
import type { RunState } from '../../../run/state/state';
import { LARGEST_EXACT_SET } from '../proposers/builtin/surrogate/regression';
import { trainingSet } from '../proposers/builtin/surrogate/training';
import { estimatorOf } from './estimator';
import { contendersIn, measuredCandidates } from './contenders';

/** An estimate is listed again once it has moved by this many standard errors. That keeps the log short. */
const CONTENDER_TOLERANCE = 0.1;
const USUAL_TOLERANCE = 0.7;

/**
 * The noise of each number that decides the run, and the candidates' values with their luck taken out. Only new
 * estimates and changed ones are listed. In a large run, most candidates far behind the front keep what they have.
 */
export function estimateResults(state: RunState): { noise: Noise; estimates: ResultEstimate[] } {
  const candidates = measuredCandidates(state);
  const front = state.front.filter(({ sameAs }) => sameAs === null);
  const training = trainingSet(candidates, front, LARGEST_EXACT_SET, randomFrom('estimates'));
  const estimators = decidingNames(state.problem).map(
    (name) => [name, estimatorOf(state, name, candidates, training)] as const,
  );
  const noise = Object.fromEntries(estimators.map(([name, one]) => [name, one.noise]));

  const [contenders, trained] = [new Set(contendersIn(state)), new Set(training)];
  const estimates = candidates.flatMap((candidate) => {
    const isNew = lacksEstimate(state, candidate, noise);
    if (!isNew && !contenders.has(candidate) && !trained.has(candidate)) return [];
    const believed = Object.fromEntries(
      estimators
        .filter(([name]) => own(candidate.means, name) !== undefined)
        .map(([name, one]) => [name, one.estimate(candidate)]),
    );
    const estimate = {
      candidate: candidate.id,
      values: mapValues(believed, ({ value }) => value),
      errors: mapValues(believed, ({ error }) => error),
    };
    const tolerance = contenders.has(candidate) ? CONTENDER_TOLERANCE : USUAL_TOLERANCE;
    return isNew || hasMoved(candidate, estimate, tolerance) ? estimate : [];
  });
  return { noise, estimates };
}

/** Whether a number of the candidate was never estimated, or has since turned out to be exact, or not to be. */
function lacksEstimate(state: RunState, { means, errors }: ValidCandidate, noise: Noise): boolean {
  return Object.entries(noise).some(([name, { size }]) => {
    if (own(means, name) === undefined) return false;
    const wasExact = own(state.noise ?? {}, name)?.size === 0;
    return own(errors ?? {}, name) === undefined || wasExact !== (size === 0);
  });
}

function hasMoved(candidate: ValidCandidate, { values, errors }: ResultEstimate, tolerance: number): boolean {
  const old = numbersOf(candidate);
  return Object.entries(errors).some(([name, error]) => {
    const moves = [(values[name] ?? NaN) - (old[name] ?? NaN), error - (candidate.errors?.[name] ?? NaN)];
    return moves.some((move) => Math.abs(move) > tolerance * error);
  });
}
