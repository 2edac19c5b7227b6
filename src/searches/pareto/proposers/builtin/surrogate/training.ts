import { sample, type Random } from '../../../../../numeric/random';
import type { Point } from '../../../../../pareto/dominance';
import { toPoint } from '../../../../../problem/objectives';
import type { Candidate, ValidCandidate } from '../../../../../run/candidate';
import type { RunState } from '../../../../../run/state/state';
import { leadingCandidates } from '../../../margins';
import { LARGEST_EXACT_SET } from './regression';

/** Each candidate adds to the time of every round, so a larger run is learnt from a sample of this size. */
const LARGEST_TRAINING_SET = 10_000;
const RANDOM_FIRST = 100;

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
 * large run they include leaders and recent candidates. Most are drawn at random, since a kernel that is fitted to
 * candidates that were chosen for their results forecasts badly.
 */
export function wholeTrainingSet(
  state: RunState,
  valid: readonly ValidCandidate[],
  random: Random,
): ValidCandidate[] {
  const leaders = leadingCandidates(state);
  if (valid.length <= LARGEST_EXACT_SET) return trainingSet(valid, leaders, LARGEST_EXACT_SET, random);
  // After an objective was added, the few results that have it must not be sampled away.
  const whole = valid.filter(({ point }) => !point.some(Number.isNaN));
  const scarce = whole.length < valid.length ? whole.slice(-RANDOM_FIRST) : [];
  const shuffled = sample(valid, LARGEST_TRAINING_SET, random);
  const notable = trainingSet(valid, leaders, LARGEST_EXACT_SET - RANDOM_FIRST, random);
  return [...new Set([...scarce, ...shuffled.slice(0, RANDOM_FIRST), ...notable, ...shuffled])].slice(
    0,
    LARGEST_TRAINING_SET,
  );
}
