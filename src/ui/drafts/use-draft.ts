import { useEffect, useMemo, useSyncExternalStore } from 'react';
import type { ZodType } from 'zod';
import {
  attachmentAt,
  draftKey,
  keepAttachment,
  keepDraft,
  loadAttachment,
  onDraftChange,
  readDraft,
} from './store';

/** Undefined discards the draft. */
export type SetDraft<Value> = (value: Value | undefined) => void;

/**
 * Like `useState`, for what a person types: the value survives a reload and the end of the component. It is undefined
 * until something is typed, and if what was stored does not fit the schema.
 */
export function useDraft<Value>(
  owner: string,
  name: string,
  schema: ZodType<Value>,
): readonly [Value | undefined, SetDraft<Value>] {
  const key = draftKey(owner, name);
  const kept = useSyncExternalStore(onDraftChange, () => readDraft(key));
  const value = useMemo(() => schema.safeParse(kept).data, [schema, kept]);
  return [value, (next) => keepDraft(key, next)];
}

/** The same for a file or another large value. It is null until it has been loaded. */
export function useAttachment<Value extends object>(
  owner: string,
  name: string,
): readonly [Value | undefined | null, SetDraft<Value>] {
  const key = draftKey(owner, name);
  useEffect(() => void loadAttachment(key), [key]);
  const value = useSyncExternalStore(onDraftChange, () => attachmentAt(key)) as Value | undefined | null;
  return [value, (next) => void keepAttachment(key, next)];
}
