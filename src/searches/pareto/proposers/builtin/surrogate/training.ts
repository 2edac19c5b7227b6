import { sample, type Random } from '../../../../../numeric/random';
import { centredRanks } from '../../../../../numeric/statistics';
import type { Point } from '../../../../../pareto/dominance';
import { toPoint } from '../../../../../problem/objectives';
import type { Candidate, ValidCandidate } from '../../../../../run/candidate';
import type { RunState } from '../../../../../run/state/state';
import { leadingCandidates } from '../../../margins';
import { LARGEST_EXACT_SET } from './regression';

/** Each candidate adds to the time of every round, so a larger run is learnt from a sample of this size. */
const LARGEST_TRAINING_SET = 10_000;
const LEADERS_FOR_DISTANCE = 40;

/**
 * The candidate's point without any estimate, since a model that learnt from its own estimates would grow too sure
 * of them. An outdated candidate has no estimate, and keeps its converted point.
 */
export function measuredPoint({ problem }: RunState, { point, means, errors }: ValidCandidate): Point {
  return errors ? toPoint(problem.objectives, means) : point;
}

/**
 * Picks up to `count` candidates, so that fitting takes bounded time however long the run is. It takes a member
 * of the front, a recent candidate and a random one in turn, so any prefix of the list has all three.
 */
export function trainingSet<Member extends Candidate>(
  candidates: readonly Member[],
  front: readonly Member[],
  count: number,
  random: Random,
): Member[] {
  const sources = [
    sample(front, count, random),
    candidates.slice(-count).reverse(),
    sample(candidates, count, random),
  ];
  const chosen = new Map<number, Member>();
  for (let index = 0; index < count; index++) {
    for (const source of sources) {
      const candidate = source[index];
      if (candidate && chosen.size < count) chosen.set(candidate.id, candidate);
    }
  }
  return [...chosen.values()];
}

/**
 * The valid candidates for the surrogate to learn from. Those that come first are modelled most closely, so in a
 * large run they are the leaders, the candidates just behind them, recent ones and a few from anywhere.
 */
export function wholeTrainingSet(
  state: RunState,
  valid: readonly ValidCandidate[],
  random: Random,
): ValidCandidate[] {
  const leaders = leadingCandidates(state);
  if (valid.length <= LARGEST_EXACT_SET) return trainingSet(valid, leaders, LARGEST_EXACT_SET, random);
  const some = sample(leaders, LARGEST_EXACT_SET / 2, random);
  const near = byDistanceBehind(some.slice(0, LEADERS_FOR_DISTANCE), valid).slice(0, LARGEST_EXACT_SET);
  const spread = trainingSet(valid, some, LARGEST_EXACT_SET, random);
  const first = spread.flatMap((candidate, index) => [candidate, near[index] ?? candidate]);
  return [...new Set([...first, ...sample(valid, LARGEST_TRAINING_SET, random)])].slice(
    0,
    LARGEST_TRAINING_SET,
  );
}

/** Sorts the candidates by how many ranks each is from its nearest leader, in the objective where they differ most. */
function byDistanceBehind(
  leaders: readonly ValidCandidate[],
  valid: readonly ValidCandidate[],
): ValidCandidate[] {
  const ranks = valid[0]!.point.map((_, axis) => centredRanks(valid.map(({ point }) => point[axis]!)));
  const places = leaders.map((leader) => valid.indexOf(leader));
  const apart = (a: number, b: number): number =>
    ranks.reduce((most, rank) => Math.max(most, Math.abs(rank[a]! - rank[b]!)), 0);
  return valid
    .map((candidate, index) => ({
      candidate,
      distance: Math.min(...places.map((place) => apart(index, place))),
    }))
    .filter(({ distance }) => distance > 0)
    .sort((a, b) => a.distance - b.distance)
    .map(({ candidate }) => candidate);
}
