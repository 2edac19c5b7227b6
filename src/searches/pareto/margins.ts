import { median } from '../../numeric/statistics';
import { marginOf, type Requirement } from '../../problem/requirements';
import { isValid, numbersOf, type ValidCandidate } from '../../run/candidate';
import type { RunState } from '../../run/state/state';

/** How a candidate stands to one requirement. */
export interface Margin {
  readonly requirement: Requirement;
  /** The margin as a multiple of that requirement's typical one, so that different units can be compared. */
  readonly relative: number;
}

/** Typical margins come from the first candidates, which cover the space best and don't change as a run goes on. */
const TYPICAL_SAMPLE = 100;
/** A number that was not reported counts as missing its limit by this many typical margins. */
const LARGEST_MISS = 1e6;
const NEAREST_LEADERS = 5;

/** The front can be empty while this holds, since a valid candidate may miss a requirement. */
export function hasValidCandidate({ front, candidates }: RunState): boolean {
  return front.length > 0 || candidates.some(isValid);
}

/** Whether there are valid candidates, and each of them misses a requirement. */
export function allMissRequirements({ front, candidates }: RunState): boolean {
  if (front.length > 0) return false;
  const valid = candidates.filter(isValid);
  return valid.length > 0 && valid.every(({ unmet }) => unmet.length > 0);
}

/** Gives a candidate's margins, from the worst miss to the widest room. */
export function marginsIn({ problem, candidates }: RunState): (candidate: ValidCandidate) => Margin[] {
  const { requirements = [] } = problem;
  if (requirements.length === 0) return () => [];
  const results = candidates.filter(isValid).slice(0, TYPICAL_SAMPLE).map(numbersOf);
  const scales = requirements.map((requirement) => {
    const sizes = results.map((result) => Math.abs(marginOf(requirement, result)));
    const telling = sizes.filter((size) => size > 0 && size < Infinity);
    return { requirement, typical: telling.length > 0 ? median(telling) : 1 };
  });
  return (candidate) => {
    const values = numbersOf(candidate);
    return scales
      .map(({ requirement, typical }) => ({
        requirement,
        relative: Math.max(-LARGEST_MISS, marginOf(requirement, values) / typical),
      }))
      .sort((a, b) => a.relative - b.relative);
  };
}

/** The valid candidates, from the one that misses the requirements by least in total. Ties keep their order. */
export function byNearness(state: RunState, candidates = state.candidates.filter(isValid)): ValidCandidate[] {
  const marginsOf = marginsIn(state);
  const missOf = (candidate: ValidCandidate): number =>
    marginsOf(candidate).reduce((total, { relative }) => total - Math.min(0, relative), 0);
  return candidates
    .map((candidate) => ({ candidate, miss: missOf(candidate) }))
    .sort((a, b) => a.miss - b.miss)
    .map(({ candidate }) => candidate);
}

/** The candidates to build on: the front, or while it is empty, those nearest to meeting the requirements. */
export function leadingCandidates(state: RunState): readonly ValidCandidate[] {
  return state.front.length > 0 ? state.front : byNearness(state).slice(0, NEAREST_LEADERS);
}
