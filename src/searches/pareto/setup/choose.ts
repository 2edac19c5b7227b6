import { own } from '../../../base/json';
import { thinned } from '../../../numeric/thinned';
import { covers, frontAmong } from '../../../pareto/dominance';
import { mostBalanced } from '../../../pareto/minimax';
import { marginOf } from '../../../problem/requirements';
import {
  isOutdated,
  isValid,
  numbersOf,
  openMeasurements,
  setupOf,
  validOutcomes,
  type Candidate,
  type ValidCandidate,
} from '../../../run/candidate';
import { validSeeds } from '../../../run/noise/claim';
import { conversionOf, type SetupChange } from '../../../run/setup/state';
import { validById } from '../../../run/state/candidates';
import type { RunState } from '../../../run/state/state';
import { isValidUnder, measuredUnder } from './pairs';

/** A larger front is sampled. If the results have moved, its other members come back later. */
const MOST_AT_ONCE = 20;
/** One result can stay the same by chance, as 0 does in any units. */
const FEWEST_COMPARED = 3;
/** Where results may be noisy, this many candidates are measured twice, which shows the scatter. */
const MEASURED_TWICE = 3;

/** The measurements that the comparison of two set-ups still lacks, by candidate, with the most telling first. */
export function measurementsToCompare(state: RunState, change: SetupChange): number[] {
  const { from, to, front } = change;
  // A revision often needs the evaluator changed too, so a few results are enough to check that the rest still hold.
  const isRevised = state.revisions.some(
    ({ generation, before }) => generation !== null && before.evaluations === change.evaluations,
  );
  const members = originalsOf(state, front);
  const seeds = originalsOf(
    state,
    validSeeds(state)
      .slice(0, 1)
      .map(({ id }) => id),
  );
  const earlier = state.candidates.filter((one) => isValidUnder(one, from));
  const chosen = new Set<Candidate>(
    [...seeds, ...thinned(members, isRevised ? FEWEST_COMPARED : MOST_AT_ONCE)].filter((one) =>
      isValidUnder(one, from),
    ),
  );
  for (const other of earlier.filter(isValid).slice(-FEWEST_COMPARED).reverse())
    if (chosen.size < FEWEST_COMPARED) chosen.add(other);

  const madeFor = (one: Candidate): number => measuredUnder(one, to).length + openMeasurements(one).length;
  // Candidates that a person has had measured again tell as much as the chosen ones.
  const others = earlier.filter((one) => !chosen.has(one) && madeFor(one) > 0).length;
  const wanted = [...chosen].slice(0, Math.max(0, chosen.size - others));
  const { repeats = 1, noisy = state.repeatability !== 'exact' } = state.problem.evaluator;
  const twice =
    noisy && repeats === 1
      ? wanted.slice(0, state.repeatability === 'unknown' && !state.noise ? 1 : MEASURED_TWICE)
      : [];
  const turns = [...Array.from({ length: repeats }, () => wanted), twice];
  return turns.flatMap((turn, made) => turn.filter((one) => madeFor(one) <= made).map(({ id }) => id));
}

/** The outdated seeds, and the outdated candidates whose converted values could be on the front. Each is tried once. */
export function candidatesToBringBack(state: RunState): number[] {
  if (state.frontSetup === 0) return [];
  const isUntried = (one: ValidCandidate): boolean =>
    one.outdated &&
    one.sameAs === null &&
    measuredUnder(one, state.setup).length + openMeasurements(one).length === 0;
  const seeds = originalsOf(
    state,
    validSeeds(state).map(({ id }) => id),
  ).filter(isUntried);
  const hopeful = frontAmong(
    state.candidates.filter(isOutdated).filter((one) => isUntried(one) && couldReturn(state, one)),
  );
  const best = [mostBalanced(hopeful) ?? []].flat();
  return [...new Set([...seeds, ...best, ...thinned(hopeful, MOST_AT_ONCE)].map(({ id }) => id))];
}

/** The candidate gets the benefit of its conversions' errors. Without a conversion, nothing speaks against it. */
function couldReturn({ problem, front, conversions }: RunState, candidate: ValidCandidate): boolean {
  const setup = setupOf(validOutcomes(candidate.measurements)[0]);
  const errorIn = (name: string): number => conversionOf(conversions, setup, name)?.error ?? Infinity;
  const numbers = numbersOf(candidate);
  const mayMeet = (problem.requirements ?? []).every(
    (one) => own(numbers, one.name) === undefined || marginOf(one, numbers) + errorIn(one.name) >= 0,
  );
  const atBest = problem.objectives.map(({ name }, axis) => (candidate.point[axis] ?? NaN) - errorIn(name));
  return mayMeet && !front.some(({ point }) => covers(point, atBest));
}

/** The valid candidates that were measured for these, each once. */
function originalsOf(state: RunState, ids: readonly number[]): ValidCandidate[] {
  const originals = new Set(ids.map((id) => validById(state, id)?.sameAs ?? id));
  return [...originals].flatMap((id) => validById(state, id) ?? []);
}
