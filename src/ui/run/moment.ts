import type { ValidCandidate } from '../../run/candidate';
import type { GenerationRecord, History } from '../../run/history';
import type { RunState } from '../../run/state';

/** The run as it stood at the end of the generation that the slider is on. */
export interface Moment {
  readonly state: RunState;
  readonly history: History;
  /** Null before the first generation has begun. */
  readonly record: GenerationRecord | null;
  readonly front: readonly ValidCandidate[];
  readonly frontIds: ReadonlySet<number>;
}

export function momentOf(state: RunState, history: History, generation: number | null): Moment {
  const record =
    history.generations.find((other) => other.generation === generation) ??
    history.generations.at(-1) ??
    null;
  const front = record?.front ?? [];
  return { state, history, record, front, frontIds: new Set(front.map(({ id }) => id)) };
}

export function generationName(generation: number, evolving = false): string {
  return generation === 0 ? 'Start' : `${evolving ? 'Iteration' : 'Generation'} ${generation}`;
}
