import { create } from 'zustand';
import { ignoringErrors } from '../../base/errors';
import { parseJson } from '../../base/parse-json';
import { attachmentKeys, findAttachment, saveAttachment } from '../../storage/attachments';

/*
 * A draft is what a person has typed or attached and not yet used. It has a name and an owner, which is the id of a
 * run or a problem, or the name of a page. The owner `part.ID` is a part of `ID`, and its drafts go with those of `ID`.
 * Typed drafts are in local storage, whose writes are done before a reload can begin. Attachments are in IndexedDB.
 */

const PREFIX = 'paretoscope.';

/** The drafts that this tab has read or written, by key. They last until a reload even if they can't be stored. */
const known = new Map<string, unknown>();
const listeners = new Set<() => void>();

/** The keys of the drafts whose latest change the browser refused to store. */
export const useUnstoredDrafts = create<readonly string[]>(() => []);

export function draftKey(owner: string, name: string): string {
  return `${PREFIX}${name}.${owner}`;
}

export function onDraftChange(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function notify(): void {
  for (const listener of listeners) listener();
}

function show(key: string, value: unknown): void {
  known.set(key, value);
  notify();
}

function noteOutcome(key: string, isStored: boolean): void {
  const unstored = useUnstoredDrafts.getState();
  if (isStored !== unstored.includes(key)) return;
  useUnstoredDrafts.setState(isStored ? unstored.filter((other) => other !== key) : [...unstored, key], true);
}

/** The draft, unchecked, or undefined if there is none. */
export function readDraft(key: string): unknown {
  if (!known.has(key)) known.set(key, parseJson(ignoringErrors(() => localStorage.getItem(key)) ?? ''));
  return known.get(key);
}

/** Keeps a draft, or discards it if it is undefined. Only `stored` reaches the disk, and null is nothing. */
export function keepDraft(key: string, value: unknown, stored: unknown = value): void {
  show(key, value);
  try {
    if (stored === undefined || stored === null) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(stored));
    noteOutcome(key, true);
  } catch {
    noteOutcome(key, stored === undefined || stored === null);
  }
}

export function moveDraft(owner: string, from: string, to: string): void {
  keepDraft(draftKey(owner, to), readDraft(draftKey(owner, from)));
  keepDraft(draftKey(owner, from), undefined);
}

/** The attachment, undefined if there is none, or null until it has been loaded. */
export function attachmentAt(key: string): unknown {
  return known.has(key) ? known.get(key) : null;
}

export async function loadAttachment(key: string): Promise<unknown> {
  if (known.has(key)) return known.get(key);
  const stored = await findAttachment(key).catch(() => undefined);
  // The person may have attached something else meanwhile.
  if (!known.has(key)) show(key, stored);
  return known.get(key);
}

let unfinishedWrites = 0;

/** Marks a write that a reload would cut off. */
export function whileStoring(write: Promise<void>): Promise<void> {
  unfinishedWrites++;
  return write.finally(() => unfinishedWrites--);
}

/** Keeps an attachment, or discards it if it is undefined. Resolves to whether the browser stored that. */
export async function keepAttachment(key: string, value: unknown): Promise<boolean> {
  show(key, value);
  const isStored = await whileStoring(saveAttachment(key, value)).then(
    () => true,
    () => false,
  );
  noteOutcome(key, isStored || value === undefined);
  return isStored;
}

/** Discards the drafts and attachments of an owner and its parts. Resolves to a function that brings them back. */
export async function discardDrafts(owner: string): Promise<() => void> {
  const isOwned = (key: string): boolean => key.startsWith(PREFIX) && key.endsWith(`.${owner}`);
  const typedKeys = (ignoringErrors(() => Object.keys(localStorage)) ?? []).filter(isOwned);
  // The stored form is the one to bring back, since the form in memory may hold a secret.
  const typed = typedKeys.map((key) => [key, parseJson(localStorage.getItem(key) ?? '')] as const);
  const attachedKeys = (await attachmentKeys().catch(() => [])).filter(isOwned);
  const attached = await Promise.all(attachedKeys.map(loadAttachment));
  for (const key of new Set([...typedKeys, ...known.keys()])) if (isOwned(key)) keepDraft(key, undefined);
  await Promise.all(attachedKeys.map((key) => keepAttachment(key, undefined)));
  return () => {
    for (const [key, value] of typed) keepDraft(key, value);
    attachedKeys.forEach((key, index) => void keepAttachment(key, attached[index]));
  };
}

export function guardDrafts(): void {
  // The browser then asks before it leaves the page.
  addEventListener('beforeunload', (event) => {
    if (unfinishedWrites > 0 || useUnstoredDrafts.getState().length > 0) event.preventDefault();
  });
  // What another tab typed is taken in, so that an edit here does not undo it.
  addEventListener('storage', ({ key }) => {
    if (key !== null && known.delete(key)) notify();
  });
}
