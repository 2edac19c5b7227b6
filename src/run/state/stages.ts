import { covers } from '../../pareto/dominance';
import { evaluationsSpentOn, isFailed, isValid, type Candidate, type ValidCandidate } from '../candidate';
import { gainOf, type Gain } from './gain';
import { candidatesIn, type Generation } from './generations';
import type { RunState } from './state';

/** A candidate that was on the front when its turn came, in the order of admission. */
export interface Arrival {
  readonly candidate: ValidCandidate;
  /** Spent by the run up to and including it. */
  readonly evaluations: number;
  /** Null where there are too many objectives for it. */
  readonly gain: Gain | null;
}

/** All that the history needs of one generation and that does not depend on the reference point. */
export interface Stage {
  readonly generation: Generation;
  readonly previous: Stage | undefined;
  readonly candidates: readonly Candidate[];
  readonly valid: number;
  readonly failed: number;
  readonly evaluations: number;
  readonly arrivals: readonly Arrival[];
  /** The very list of the previous stage if nothing arrived. */
  readonly front: readonly ValidCandidate[];
}

/** The page asks after every batch of events, when nearly all generations are what they were before. */
const known = new WeakMap<Generation, Stage>();

export function stagesOf(state: RunState): Stage[] {
  let previous: Stage | undefined;
  return state.generations.map((generation) => {
    let stage = known.get(generation);
    if (!stage || stage.previous !== previous || !isCurrent(stage, state)) {
      stage = stageAfter(previous, generation, candidatesIn(state, generation.rounds));
      known.set(generation, stage);
    }
    return (previous = stage);
  });
}

function isCurrent({ candidates }: Stage, state: RunState): boolean {
  return candidates.every((candidate) => state.candidates[candidate.id - 1] === candidate);
}

function stageAfter(
  previous: Stage | undefined,
  generation: Generation,
  candidates: readonly Candidate[],
): Stage {
  let front = previous?.front ?? [];
  let evaluations = previous?.evaluations ?? 0;
  const arrivals: Arrival[] = [];
  for (const candidate of candidates) {
    evaluations += evaluationsSpentOn(candidate);
    if (!isValid(candidate)) continue;
    const { point } = candidate;
    if (front.some((member) => covers(member.point, point))) continue;
    arrivals.push({ candidate, evaluations, gain: gainOf(point, front) });
    front = front.filter((member) => !covers(point, member.point)).concat(candidate);
  }
  const [valid, failed] = [candidates.filter(isValid).length, candidates.filter(isFailed).length];
  return { generation, previous, candidates, valid, failed, evaluations, arrivals, front };
}
