import { isEligible, type ValidCandidate } from '../run/candidate';
import { errorOf } from '../run/noise/state';
import type { RunState } from '../run/state/state';
import { ERRORS_OF_DOUBT, varies } from './uncertainty';

/** A candidate with the standard error of each objective. That of an exact objective is 0. */
interface Uncertain {
  readonly candidate: ValidCandidate;
  readonly errors: readonly number[];
}

/**
 * The candidates that the noise does not let one tell apart from this one. They are sought on the front. With one
 * objective the front has one member, so they are sought among all that could be on it.
 */
export function indistinctFrom(
  state: RunState,
  front: readonly ValidCandidate[],
  candidate: ValidCandidate,
): ValidCandidate[] {
  const one = withErrors(state, candidate);
  const others = state.problem.objectives.length > 1 ? front : state.candidates.filter(isEligible);
  return others.filter((other) => other.id !== candidate.id && areIndistinct(one, withErrors(state, other)));
}

/** Pairs each member of the front with the next one, along a noisy objective, that it can't be told apart from. */
export function indistinctPairs(
  state: RunState,
  front: readonly ValidCandidate[],
): (readonly [ValidCandidate, ValidCandidate])[] {
  const axis = state.problem.objectives.findIndex(({ name }) => varies(state, name));
  if (axis < 0) return [];
  const valueOf = ({ candidate }: Uncertain): number => candidate.point[axis] ?? NaN;
  const members = front.map((member) => withErrors(state, member)).sort((a, b) => valueOf(a) - valueOf(b));
  const largestError = members.reduce((most, { errors }) => Math.max(most, errors[axis] ?? 0), 0);
  const reach = ERRORS_OF_DOUBT * Math.SQRT2 * largestError;
  return members.flatMap((one, index) => {
    for (let next = index + 1; ; next++) {
      const other = members[next];
      if (!other || valueOf(other) - valueOf(one) > reach) return [];
      if (areIndistinct(one, other)) return [[one.candidate, other.candidate] as const];
    }
  });
}

function withErrors(state: RunState, candidate: ValidCandidate): Uncertain {
  const errors = state.problem.objectives.map(({ name }) =>
    varies(state, name) ? errorOf(state.noise, candidate, name) : 0,
  );
  return { candidate, errors };
}

/**
 * Two candidates can't be told apart if they differ by no more than the noise in every noisy objective. The
 * exception is a pair in which each wins an exact objective, since that trade-off holds whatever the noise hides.
 */
function areIndistinct(one: Uncertain, other: Uncertain): boolean {
  const differences = one.errors.map((error, axis) => {
    const otherError = other.errors[axis] ?? 0;
    return {
      gap: (one.candidate.point[axis] ?? NaN) - (other.candidate.point[axis] ?? NaN),
      doubt: ERRORS_OF_DOUBT * Math.sqrt(error * error + otherError * otherError),
    };
  });
  const noisy = differences.filter(({ doubt }) => doubt > 0);
  const exact = differences.filter(({ doubt }) => doubt === 0);
  const tradesOff = exact.some(({ gap }) => gap < 0) && exact.some(({ gap }) => gap > 0);
  return noisy.length > 0 && !tradesOff && noisy.every(({ gap, doubt }) => Math.abs(gap) <= doubt);
}
