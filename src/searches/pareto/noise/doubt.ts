import { cumulative, density } from '../../../numeric/gaussian';
import { mean, sum } from '../../../numeric/paired';
import { randomFrom } from '../../../numeric/random';
import { boundsOf, frontAmong } from '../../../pareto/dominance';
import { marginOf } from '../../../problem/requirements';
import { isEligible, numbersOf, setupOf, validOutcomes, type ValidCandidate } from '../../../run/candidate';
import { errorOf, noiseAt } from '../../../run/noise/state';
import type { RunState } from '../../../run/state/state';
import { contendersIn, measuredCandidates } from './contenders';

/** With this many repeated measurements, a run can tell noise from a rough objective. */
const REPLICATES_WANTED = 3;
/** Until then, one is due after each so many candidates. */
const CANDIDATES_FOR_A_REPLICATE = 10;
/** The largest share of a run's evaluations that goes to doubts. */
const LARGEST_SHARE = 0.25;
/** A run without a budget may end at any time, so it counts as this far along. */
const OPEN_PROGRESS = 0.7;
/** A measurement is not worth making if it gains less than this, in units of the front's extent plus its noise. */
const SMALLEST_VALUE = 1e-3;
const DIRECTIONS = 64;

/** How far a candidate reaches along one direction, and the objective that limits it there. */
type Reach = (candidate: ValidCandidate) => { length: number; axis: number; stretch: number };

/**
 * Up to `room` candidates whose next measurement is worth more than a new candidate. Both are valued by how far they
 * push the front out, on average over directions. A doubt counts for more as the budget runs out, because a
 * candidate that is settled early is likely to be beaten later.
 */
export function doubtfulCandidates(state: RunState, room: number): number[] {
  const candidates = measuredCandidates(state);
  const contenders = contendersIn(state).filter((one) => !one.measurements.includes(null));
  if (contenders.length === 0) return [];
  const directions = directionsFor(state, contenders);
  const values = valuesOfMeasuring(state, contenders, directions);
  const ranked = contenders
    .map(({ id }, at) => ({ id, value: values[at]! }))
    .sort((a, b) => b.value - a.value);

  const replicates = sum(candidates.map((candidate) => measurementCount(candidate) - 1));
  const due = Math.min(REPLICATES_WANTED, Math.ceil(candidates.length / CANDIDATES_FOR_A_REPLICATE));
  if (replicates < due) return [ranked[0]!.id];

  const spent = state.reservedEvaluations;
  const progress = Number.isFinite(room) ? spent / (spent + room) : OPEN_PROGRESS;
  const toBeat = Math.max(SMALLEST_VALUE, valueOfNewCandidate(state, directions) / (2 * progress * progress));
  const repeats = state.problem.evaluator.repeats ?? 1;
  const remeasured = sum(candidates.map((candidate) => Math.max(0, measurementCount(candidate) - repeats)));
  // Each measurement changes the worth of the others, so only a few are made before the next estimates.
  const count = Math.min(room, Math.ceil(spent / 25), LARGEST_SHARE * progress * spent - remeasured);
  return ranked
    .filter(({ value }) => value > toBeat)
    .slice(0, Math.max(0, Math.floor(count)))
    .map(({ id }) => id);
}

/** The measurements of the candidate's latest set-up, with those that failed or are still to come. */
function measurementCount({ measurements }: ValidCandidate): number {
  const setup = setupOf(validOutcomes(measurements)[0]);
  return measurements.filter((one) => !one || (one.status !== 'stopped' && setupOf(one) === setup)).length;
}

/** Directions from a point behind the contenders. Unlike a hypervolume, they stay cheap with many objectives. */
function directionsFor({ problem, noise }: RunState, contenders: readonly ValidCandidate[]): Reach[] {
  const { low, high } = boundsOf(contenders.map(({ point }) => point));
  const units = problem.objectives.map(
    ({ name }, axis) => high[axis]! - low[axis]! + noiseAt(noise, name, high[axis]!) || 1,
  );
  const random = randomFrom('directions');
  return Array.from({ length: units.length > 1 ? DIRECTIONS : 1 }, () => {
    const weights = units.map(() => 0.1 + random());
    const stretches = weights.map((weight, axis) => Math.max(...weights) / weight / units[axis]!);
    return ({ point }) => {
      const lengths = stretches.map((by, axis) => by * (high[axis]! + 0.2 * units[axis]! - point[axis]!));
      const axis = lengths.indexOf(Math.min(...lengths));
      return { length: lengths[axis]!, axis, stretch: stretches[axis]! };
    };
  });
}

/**
 * The knowledge gradient of each contender, which is what the front is expected to gain from one more measurement
 * of it. That measurement may change its order with its nearest rival, or whether it meets the requirements.
 */
function valuesOfMeasuring(
  state: RunState,
  contenders: readonly ValidCandidate[],
  directions: readonly Reach[],
): number[] {
  const { objectives, requirements = [] } = state.problem;
  const moves = contenders.map((one) => objectives.map(({ name }) => expectedMove(state, one, name)));
  const crossings = contenders.map((one) => {
    const scores = requirements.map(
      (limit) => marginOf(limit, numbersOf(one)) / expectedMove(state, one, limit.name),
    );
    const nearest = Math.abs(Math.min(...scores.filter((score) => !Number.isNaN(score))));
    return cumulative(-Math.min(30, nearest));
  });
  const values = contenders.map(() => 0);
  for (const direction of directions) {
    const reaches = contenders.map(direction);
    const lengths = Float64Array.from(reaches, ({ length }, at) =>
      isEligible(contenders[at]!) ? length : 0,
    );
    const [first = 0, second = 0] = lengths.toSorted().reverse();
    reaches.forEach(({ length, axis, stretch }, at) => {
      const rival = lengths[at] === first ? second : first;
      const lead = length - rival;
      // A length of 0 stands for no eligible candidate, and then there is no order to change.
      const move = lengths[at] === 0 || rival === 0 ? 0 : stretch * moves[at]![axis]!;
      const gain = expectedOvertaking(Math.abs(lead), move) + crossings[at]! * Math.max(0, lead);
      values[at]! += gain / directions.length;
    });
  }
  return values;
}

/** The standard deviation of the change that one more measurement would make to an estimate. */
function expectedMove({ noise }: RunState, candidate: ValidCandidate, name: string): number {
  const error = errorOf(noise, candidate, name);
  const ratio = noiseAt(noise, name, numbersOf(candidate)[name] ?? 0) / error;
  return error > 0 ? error / Math.sqrt(1 + ratio * ratio) : 0;
}

/** How far a normal move is expected to go past a gap. */
function expectedOvertaking(gap: number, deviation: number): number {
  const score = gap / deviation;
  return score < 8 ? deviation * (density(score) - score * cumulative(-score)) : 0;
}

/** What each candidate in the later half of the run has added to the front, whoever proposed it. */
function valueOfNewCandidate({ candidates, front, problem }: RunState, directions: readonly Reach[]): number {
  const half = candidates.length >> 1;
  const earlier = frontAmong(candidates.slice(0, half).filter(isEligible));
  const furthest = (direction: Reach, among: readonly ValidCandidate[]): number =>
    among.reduce((most, one) => Math.max(most, direction(one).length), among.length > 0 ? -Infinity : 0);
  const gain = mean(directions.map((direction) => furthest(direction, front) - furthest(direction, earlier)));
  return gain / (candidates.length - half) / (problem.evaluator.repeats ?? 1);
}
