import type { RunState } from './state';

type WritableCollection<Value> = Value extends readonly (infer Item)[]
  ? Item[]
  : Value extends ReadonlyMap<infer Key, infer Item>
    ? Map<Key, Item>
    : Value extends ReadonlySet<infer Item>
      ? Set<Item>
      : Value;

/**
 * A state while events are applied to it. Its lists, maps and sets change in place, which keeps a fold
 * linear in the length of the log. The records in them are replaced, and never changed.
 */
export type Draft<State = RunState> = { -readonly [Field in keyof State]: WritableCollection<State[Field]> };

/** A copy of the state that later events leave untouched. */
export function snapshot(state: RunState): Draft {
  return { ...withOwnCollections(state), search: withOwnCollections(state.search) };
}

function withOwnCollections<State extends object>(state: State): Draft<State> {
  const fields = Object.entries(state).map(([name, value]) => [name, copied(value)]);
  return Object.fromEntries(fields) as Draft<State>;
}

function copied(value: unknown): unknown {
  if (value instanceof Map) return new Map(value);
  if (value instanceof Set) return new Set(value);
  return Array.isArray(value) ? value.slice() : value;
}
