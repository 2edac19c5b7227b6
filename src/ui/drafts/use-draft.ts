import { useEffect, useMemo, useSyncExternalStore } from 'react';
import { z, type ZodType } from 'zod';
import {
  attachmentAt,
  draftKey,
  keepAttachment,
  keepDraft,
  loadAttachment,
  onDraftChange,
  readDraft,
} from './store';

/** Undefined discards the draft. A value that may hold a secret comes with what to store instead, or with null. */
export type SetDraft<Value> = (value: Value | undefined, stored?: Value | null) => void;

/**
 * Like `useState`, for what a person types: the value survives a reload and the end of the component. It is undefined
 * until something is typed, and if what was stored does not fit the schema. The third member discards the draft once
 * it has been used, unless the person has typed on meanwhile.
 */
export function useDraft<Value>(
  owner: string,
  name: string,
  schema: ZodType<Value>,
): readonly [Value | undefined, SetDraft<Value>, () => void] {
  const key = draftKey(owner, name);
  const kept = useSyncExternalStore(onDraftChange, () => readDraft(key));
  const value = useMemo(() => schema.safeParse(kept).data, [schema, kept]);
  const discardUsed = (): void => {
    if (readDraft(key) === kept) keepDraft(key, undefined);
  };
  return [value, (next, stored) => keepDraft(key, next, stored), discardUsed];
}

/** A draft that edits something saved. It is discarded when that changes, as it does when the edit is applied. */
export function useEditOf<Value>(
  saved: Value,
  owner: string,
  name: string,
  schema: ZodType<Value>,
): readonly [Value, (value: Value) => void] {
  const of = JSON.stringify(saved);
  const editSchema = useMemo(() => z.object({ of: z.string(), value: schema }), [schema]);
  const [edit, setEdit] = useDraft(owner, name, editSchema);
  const isStale = edit !== undefined && edit.of !== of;
  useEffect(() => {
    if (isStale) keepDraft(draftKey(owner, name), undefined);
  }, [isStale, owner, name]);
  return [
    edit && !isStale ? edit.value : saved,
    (value) => setEdit(JSON.stringify(value) === of ? undefined : { of, value }),
  ];
}

/** A draft that is a file or another large value. It is null until it has been loaded. */
export function useAttachment<Value extends object>(
  owner: string,
  name: string,
): readonly [Value | undefined | null, (value: Value | undefined) => void] {
  const key = draftKey(owner, name);
  useEffect(() => void loadAttachment(key), [key]);
  const value = useSyncExternalStore(onDraftChange, () => attachmentAt(key)) as Value | undefined | null;
  return [value, (next) => void keepAttachment(key, next)];
}
