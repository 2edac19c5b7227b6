import { memoise } from '../../base/memoise';
import type { Point } from '../../pareto/dominance';
import { givenReference } from '../../problem/objectives';
import { Front, type FrontSnapshot } from '../../pareto/front';
import { gainOf, type Gain } from '../../pareto/gain';
import { evaluationsSpentOn, isEligible, type Candidate, type ValidCandidate } from '../candidate';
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

/** All that the history needs of one generation and that does not depend on a derived reference point. */
export interface Stage {
  readonly generation: Generation;
  readonly previous: Stage | undefined;
  readonly candidates: readonly Candidate[];
  readonly evaluations: number;
  readonly arrivals: readonly Arrival[];
  /** The arrivals that were still on the front at the generation's end. */
  readonly joined: readonly ValidCandidate[];
  /** The previous stage's own snapshot, if nothing arrived. */
  readonly front: FrontSnapshot<ValidCandidate>;
}

/** The page asks after every batch of events, when nearly all generations are what they were before. */
const lastStageOf = memoise<Generation, [], { stage?: Stage }>(() => ({}));

export function stagesOf(state: RunState): Stage[] {
  const reference = givenReference(state.problem);
  let previous: Stage | undefined;
  let front: Front<ValidCandidate> | undefined;
  return state.generations.map((generation) => {
    const last = lastStageOf(generation);
    if (!last.stage || last.stage.previous !== previous || !isCurrent(last.stage, state)) {
      // Every stage after an outdated one is outdated too, so one front carries on through them all.
      front ??= new Front(previous?.front.members());
      last.stage = stageAfter(previous, front, generation, candidatesIn(state, generation.rounds), reference);
    }
    return (previous = last.stage);
  });
}

function isCurrent({ candidates }: Stage, state: RunState): boolean {
  return candidates.every((candidate) => state.candidates[candidate.id - 1] === candidate);
}

/** Adds a generation's candidates to the front. */
function stageAfter(
  previous: Stage | undefined,
  front: Front<ValidCandidate>,
  generation: Generation,
  candidates: readonly Candidate[],
  reference: Point | null,
): Stage {
  let evaluations = previous?.evaluations ?? 0;
  const arrivals: Arrival[] = [];
  for (const candidate of candidates) {
    evaluations += evaluationsSpentOn(candidate);
    if (!isEligible(candidate) || front.winnerOver(candidate)) continue;
    arrivals.push({ candidate, evaluations, gain: gainOf(candidate.point, front.neighboursOf(candidate)) });
    front.add(candidate);
  }
  const joined = arrivals.map(({ candidate }) => candidate).filter((candidate) => front.has(candidate));
  const snapshot = previous && arrivals.length === 0 ? previous.front : front.snapshot(reference);
  return { generation, previous, candidates, evaluations, arrivals, joined, front: snapshot };
}
