import { bestIn } from '../../analysis/best';
import type { GenerationRecord, History } from '../../analysis/history';
import {
  applyPreferences,
  hasLimitOrWeight,
  NO_PREFERENCES,
  type Preferences,
} from '../../analysis/preferences';
import { nearestToRequirements } from '../../analysis/requirements';
import { capitalised } from '../../base/wording';
import type { Problem } from '../../problem/schema';
import type { ValidCandidate } from '../../run/candidate';
import type { RunState } from '../../run/state/state';
import { searchFor } from '../../searches/table';

/** The run as it stood at the end of the generation that the slider is on. */
export interface Moment {
  readonly state: RunState;
  readonly history: History;
  /** The history with the generations that followed a later revision, which `state` and `history` end before. */
  readonly wholeHistory: History;
  /** Null before the first generation has begun. */
  readonly record: GenerationRecord | null;
  readonly front: readonly ValidCandidate[];
  readonly frontIds: ReadonlySet<number>;
  readonly preferences: Preferences;
  /** Whether there is any limit or weight. */
  readonly hasPreferences: boolean;
  /** The member that the preferences pick. Without any, it is the most balanced. */
  readonly best: ValidCandidate | null;
  /** If no candidate met the requirements by then, the one that came nearest. */
  readonly nearest: ValidCandidate | null;
}

export function momentOf(
  state: RunState,
  history: History,
  generation: number | null,
  preferences = NO_PREFERENCES,
): Moment {
  const record = recordOf(history, generation);
  const front = record?.front ?? [];
  const hasPreferences = hasLimitOrWeight(preferences);
  // A confirmation comes after the last generation, and its winner is the best from then on.
  const isConfirmed = state.confirmations.length > 0 && record === history.generations.at(-1);
  const usualBest = isConfirmed ? bestIn(state) : (record?.best ?? null);
  const best = hasPreferences ? applyPreferences(state.problem, front, preferences).pick : usualBest;
  const frontIds = new Set(front.map(({ id }) => id));
  const soFar =
    front.length > 0 ? [] : state.candidates.filter((one) => one.generation <= (record?.generation ?? 0));
  const nearest = nearestToRequirements(state.problem.requirements ?? [], soFar);
  return {
    state,
    history,
    wholeHistory: history,
    record,
    front,
    frontIds,
    preferences,
    hasPreferences,
    best,
    nearest,
  };
}

/** Null, or a generation that the run lacks, gives the latest. */
export function recordOf({ generations }: History, generation: number | null): GenerationRecord | null {
  return generations.find((other) => other.generation === generation) ?? generations.at(-1) ?? null;
}

/** With a problem, the name uses its search's word for a generation. */
export function generationName(generation: number, problem?: Problem): string {
  const noun = problem ? searchFor(problem).words.generation : 'generation';
  return generation === 0 ? 'Start' : `${capitalised(noun)} ${generation}`;
}
