import { z } from 'zod';
import { readPreference } from '../app/preferences';
import { TEXTS } from '../drafts/schemas';
import { draftKey, loadAttachment, readDraft } from '../drafts/store';
import {
  changeDraft,
  EDITED,
  EDITOR_STATE,
  LATEST_TEXT,
  showDraft,
  useDrafts,
  VIEWS,
  type ProblemDraft,
} from './draft';
import type { Earlier } from './undo';

const editorState = z.object({
  view: z.enum(Object.keys(VIEWS) as ProblemDraft['view'][]),
  renames: TEXTS.optional(),
  dismissed: z.array(z.string()).optional(),
});

/** Shows a problem as its editor was left, with any keys that a reload kept from reaching the database. */
export function showAsLeft(draft: ProblemDraft): void {
  showDraft({ ...draft, ...editorState.safeParse(readDraft(draftKey(draft.id, EDITOR_STATE))).data });
  const { text } = readPreference(`${LATEST_TEXT}.${draft.id}`);
  if (typeof text === 'string') changeDraft(draft.id, { text }, 'typing');
}

/** Shows an example or a run's problem with the edits that were made to it, unless it is shown already. */
export async function showWithEdits(draft: ProblemDraft): Promise<void> {
  const edits = (await loadAttachment(draftKey(draft.id, EDITED))) as Earlier | undefined;
  if (useDrafts.getState()[draft.id]) return;
  showAsLeft({ ...draft, ...edits, original: { text: draft.text, tables: draft.tables } });
}
