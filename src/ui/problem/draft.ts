import { create } from 'zustand';
import { newId } from '../../base/id';
import { messageOf } from '../../base/wording';
import type { ProblemRecord } from '../../storage/database';
import { listProblems, saveProblem } from '../../storage/problems';
import { writePreference } from '../app/preferences';
import { goTo } from '../app/route';
import { draftKey, keepAttachment, keepDraft, loadAttachment, whileStoring } from '../drafts/store';
import type { PastTrials } from '../import/past-trials';
import { noteEdit, type Earlier } from './undo';

export const VIEWS = { overview: 'Overview', form: 'Form', text: 'YAML' } as const;

/** The names of a problem's drafts. */
export const PAST_TRIALS = 'past-trials';
export const EDITED = 'edited';
export const EDITOR_STATE = 'editor';
export const LATEST_TEXT = 'latest-text';

/** A problem while it is being edited. */
export interface ProblemDraft extends Omit<ProblemRecord, 'updatedAt'> {
  /** The example or the run's problem that it began as. Such a draft is not listed among the saved problems. */
  readonly original?: Earlier;
  readonly view: keyof typeof VIEWS;
  /** The present name of each parameter that was renamed in the form, by its old one. */
  readonly renames?: Readonly<Record<string, string>>;
  /** The old names whose warnings were dismissed. */
  readonly dismissed?: readonly string[];
  /** Why its last change could not be saved. */
  readonly unsaved?: string;
}

export const useDrafts = create<Readonly<Record<string, ProblemDraft>>>(() => ({}));

export function showDraft(draft: ProblemDraft): void {
  useDrafts.setState({ [draft.id]: draft });
}

/** Every change is saved as it is made. One to the text or the tables can be undone, unless it is an undo itself. */
export function changeDraft(id: string, change: Partial<ProblemDraft>, kind?: 'typing' | 'undo'): void {
  const old = useDrafts.getState()[id];
  if (!old) return;
  const draft = { ...old, ...change };
  showDraft(draft);
  if (draft.view !== old.view || draft.renames !== old.renames || draft.dismissed !== old.dismissed)
    keepEditorState(draft);
  const { text, tables } = old;
  const isEdited = draft.text !== text || draft.tables !== tables;
  if (draft.tables !== tables) void whileStoring(save(draft));
  else if (isEdited || (draft.name !== old.name && !draft.original)) void save(draft);
  if (isEdited && kind !== 'undo')
    void noteEdit(id, draft.tables === tables ? { text } : { text, tables }, kind === 'typing');
}

function keepEditorState({ id, view, renames, dismissed }: ProblemDraft): void {
  keepDraft(draftKey(id, EDITOR_STATE), { view, renames, dismissed });
}

export function differsFromOriginal({ original, text, tables }: ProblemDraft): boolean {
  return original !== undefined && (text !== original.text || tables !== original.tables);
}

async function save(draft: ProblemDraft): Promise<void> {
  const { id, name, text, fileName, companions, tables, original } = draft;
  // A reload can cut off a write to the database, so local storage has the text until that is done.
  writePreference(`${LATEST_TEXT}.${id}`, { text });
  let isSaved: boolean;
  if (original) {
    const edited = tables === original.tables ? { text } : { text, tables };
    isSaved = await keepAttachment(draftKey(id, EDITED), differsFromOriginal(draft) ? edited : undefined);
  } else {
    const record = { id, name, text, fileName, companions, tables, updatedAt: Date.now() };
    const unsaved = await saveProblem(record).then(() => undefined, messageOf);
    if (unsaved !== useDrafts.getState()[id]?.unsaved) changeDraft(id, { unsaved });
    isSaved = unsaved === undefined;
  }
  if (isSaved && useDrafts.getState()[id]?.text === text) writePreference(`${LATEST_TEXT}.${id}`, null);
}

export type GivenProblem = Pick<ProblemDraft, 'text'> &
  Partial<Omit<ProblemDraft, 'id' | 'original'>> & {
    /** The imported trials that the problem's runs start from. */
    readonly pastTrials?: PastTrials;
  };

/** Saves a problem and shows it. Opening the same one again makes no second copy. */
export async function openDraft(given: GivenProblem): Promise<void> {
  const { text, companions = {}, fileName = null, view = 'overview', pastTrials } = given;
  const same = await savedTwinOf(given);
  const id = same?.id ?? newId();
  const name = given.name ?? fileName ?? 'Your problem';
  const draft = { id, name, text, fileName, companions, view, tables: given.tables ?? same?.tables };
  showDraft(draft);
  keepEditorState(draft);
  await Promise.all([save(draft), pastTrials && keepAttachment(draftKey(id, PAST_TRIALS), pastTrials)]);
  goTo({ page: 'problem', id });
}

/** A problem that has other past trials attached is no twin, unless it is its file that is opened again. */
async function savedTwinOf(given: GivenProblem): Promise<ProblemRecord | undefined> {
  const { text, companions = {}, fileName, pastTrials } = given;
  for (const other of await listProblems().catch(() => [])) {
    if (other.text !== text || JSON.stringify(other.companions) !== JSON.stringify(companions)) continue;
    const attached = (await loadAttachment(draftKey(other.id, PAST_TRIALS))) as PastTrials | undefined;
    if (!attached || fileName || attached.source === pastTrials?.source) return other;
  }
  return undefined;
}
