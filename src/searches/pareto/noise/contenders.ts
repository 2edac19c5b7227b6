import { Front } from '../../../pareto/front';
import { marginOf } from '../../../problem/requirements';
import { isValid, numbersOf, type ValidCandidate } from '../../../run/candidate';
import { errorOf } from '../../../run/noise/state';
import type { RunState } from '../../../run/state/state';

/** A candidate contends if it would be on the front, were its values better by this many standard errors. */
const BENEFIT_OF_DOUBT = 2;
const MOST_OFF_THE_FRONT = 200;

/** The valid candidates that have measurements of their own, which can be compared with the front's. */
export function measuredCandidates({ candidates }: RunState): ValidCandidate[] {
  return candidates.filter(isValid).filter(({ sameAs, outdated }) => sameAs === null && !outdated);
}

/** The members of the front, and the latest of the candidates that may truly belong there. */
export function contendersIn(state: RunState): ValidCandidate[] {
  const { objectives, requirements = [] } = state.problem;
  const members = new Set(state.front.map(({ id, sameAs }) => sameAs ?? id));
  const front = new Front(state.front);
  const contends = (candidate: ValidCandidate): boolean => {
    const benefit = (name: string): number => BENEFIT_OF_DOUBT * errorOf(state.noise, candidate, name);
    const point = objectives.map(({ name }, axis) => (candidate.point[axis] ?? NaN) - benefit(name));
    return (
      requirements.every((one) => marginOf(one, numbersOf(candidate)) + benefit(one.name) >= 0) &&
      !front.winnerOver({ ...candidate, point })
    );
  };
  let room = MOST_OFF_THE_FRONT;
  return measuredCandidates(state)
    .reverse()
    .filter((candidate) => members.has(candidate.id) || (room > 0 && contends(candidate) && room-- > 0));
}
