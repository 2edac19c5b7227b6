import type { GenerationRecord, History } from '../../analysis/history';
import { applyPreferences, hasOpinion, NO_PREFERENCES, type Preferences } from '../../analysis/preferences';
import type { ValidCandidate } from '../../run/candidate';
import type { RunState } from '../../run/state/state';

/** The run as it stood at the end of the generation that the slider is on. */
export interface Moment {
  readonly state: RunState;
  readonly history: History;
  /** Null before the first generation has begun. */
  readonly record: GenerationRecord | null;
  readonly front: readonly ValidCandidate[];
  readonly frontIds: ReadonlySet<number>;
  readonly preferences: Preferences;
  /** Whether there is any limit or weight. */
  readonly opinionated: boolean;
  /** The member that the preferences pick. Without any, it is the most balanced. */
  readonly best: ValidCandidate | null;
}

export function momentOf(
  state: RunState,
  history: History,
  generation: number | null,
  preferences = NO_PREFERENCES,
): Moment {
  const record = recordOf(history, generation);
  const front = record?.front ?? [];
  const opinionated = hasOpinion(preferences);
  const best = opinionated
    ? applyPreferences(state.problem.objectives, front, preferences).pick
    : (record?.best ?? null);
  return {
    state,
    history,
    record,
    front,
    frontIds: new Set(front.map(({ id }) => id)),
    preferences,
    opinionated,
    best,
  };
}

/** Null, or a generation that the run lacks, gives the latest. */
export function recordOf({ generations }: History, generation: number | null): GenerationRecord | null {
  return generations.find((other) => other.generation === generation) ?? generations.at(-1) ?? null;
}

export function generationName(generation: number, evolving = false): string {
  return generation === 0 ? 'Start' : `${evolving ? 'Iteration' : 'Generation'} ${generation}`;
}
