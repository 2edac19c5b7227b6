import type { Evolution } from '../../searches/prompt/state/state';
import type { RunState } from './state';

type Writable<Value> = Value extends readonly (infer Item)[]
  ? Item[]
  : Value extends ReadonlyMap<infer Key, infer Item>
    ? Map<Key, Item>
    : Value extends ReadonlySet<infer Item>
      ? Set<Item>
      : Value;

/**
 * The state while events are applied to it. Its lists and maps change in place, which keeps a fold
 * linear in the log's length. The records in them are replaced, never changed.
 */
export type Draft = Open<Omit<RunState, 'evolution'>> & { readonly evolution: EvolutionDraft | null };
export type EvolutionDraft = Open<Evolution>;

type Open<State> = { -readonly [Field in keyof State]: Writable<State[Field]> };

/** A state that later events leave untouched. */
export function snapshot(state: RunState): Draft {
  const { evolution } = state;
  return {
    ...state,
    candidates: [...state.candidates],
    generations: [...state.generations],
    front: [...state.front],
    failed: [...state.failed],
    unsettled: new Set(state.unsettled),
    spans: [...state.spans],
    calls: [...state.calls],
    seen: new Map(state.seen),
    keys: new Map(state.keys),
    artifacts: new Map(state.artifacts),
    requeued: new Map(state.requeued),
    evaluationRetries: new Map(state.evaluationRetries),
    callsByKey: new Map(state.callsByKey),
    evolution: evolution && {
      ...evolution,
      iterations: [...evolution.iterations],
      prompts: [...evolution.prompts],
      results: new Map(evolution.results),
      mastered: new Map(evolution.mastered),
      leaders: [...evolution.leaders],
      edits: [...evolution.edits],
      verdicts: [...evolution.verdicts],
    },
  };
}
