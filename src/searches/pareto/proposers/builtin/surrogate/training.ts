import { sample, type Random } from '../../../../../numeric/random';
import type { Point } from '../../../../../pareto/dominance';
import { toPoint } from '../../../../../problem/objectives';
import type { Candidate, ValidCandidate } from '../../../../../run/candidate';
import type { RunState } from '../../../../../run/state/state';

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
