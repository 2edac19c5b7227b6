import type { ProblemRecord } from '../../storage/database';
import { draftKey, keepAttachment, loadAttachment } from '../drafts/store';

/** What an undo puts back. It has `tables` only if the edit replaced them, since they may be large. */
export type Earlier = Pick<ProblemRecord, 'text' | 'tables'>;

export interface UndoHistory {
  readonly undo: readonly Earlier[];
  readonly redo: readonly Earlier[];
}

export const UNDO = 'undo';
/** Keys that follow each other within this time are undone together. */
const PAUSE_MS = 1000;
const MOST_EDITS = 100;
/** The whole history is stored after each edit, so a long text has a shorter one. */
const MOST_CHARACTERS = 2_000_000;

let lastTyped = { id: '', time: 0 };

async function historyOf(id: string): Promise<UndoHistory> {
  return ((await loadAttachment(draftKey(id, UNDO))) as UndoHistory | undefined) ?? { undo: [], redo: [] };
}

/** Notes what a problem was before an edit. */
export async function noteEdit(id: string, earlier: Earlier, isTyping: boolean): Promise<void> {
  const joins = isTyping && lastTyped.id === id && Date.now() - lastTyped.time < PAUSE_MS;
  lastTyped = { id, time: isTyping ? Date.now() : 0 };
  if (joins) return;
  const undo = [...(await historyOf(id)).undo.slice(1 - MOST_EDITS), earlier];
  let characters = 0;
  const oldest = undo.findLastIndex(({ text }) => (characters += text.length) > MOST_CHARACTERS);
  await keepAttachment(draftKey(id, UNDO), { undo: undo.slice(Math.max(0, oldest)), redo: [] });
}

/** Moves one edit through the history, and gives what the problem becomes. */
export function takeFrom(
  history: UndoHistory,
  direction: keyof UndoHistory,
  { id, text, tables }: Earlier & { readonly id: string },
): Earlier | undefined {
  const taken = history[direction].at(-1);
  if (!taken) return undefined;
  const other = direction === 'undo' ? 'redo' : 'undo';
  lastTyped = { id, time: 0 };
  void keepAttachment(draftKey(id, UNDO), {
    [direction]: history[direction].slice(0, -1),
    [other]: [...history[other], 'tables' in taken ? { text, tables } : { text }],
  });
  return taken;
}
