import { mapValues, type Raw } from '../../../../base/json';
import { changeDraft, type ProblemDraft } from '../../draft';
import { mentionsIn, mentionsOf, withRename, type Mention, type Renames } from './mentions';

/** The parameters that were renamed in the form, and the texts that have not followed. */
export interface Renaming {
  readonly renames: Renames;
  readonly mentions: readonly Mention[];
  readonly placesUsing: (name: string) => string[];
  readonly note: (old: string, now: string) => void;
  readonly dismiss: (old: string) => void;
}

export const NO_RENAMING: Renaming = {
  renames: {},
  mentions: [],
  placesUsing: () => [],
  note: () => undefined,
  dismiss: () => undefined,
};

export function renamingIn(draft: ProblemDraft, raw: Raw): Renaming {
  const { id, renames: all = {}, dismissed = [], companions } = draft;
  // Past trials still follow a rename whose warning was dismissed.
  const renames = mapValues(all, (now, old) => (dismissed.includes(old) ? undefined : now));
  return {
    renames,
    mentions: mentionsIn(raw, renames, companions),
    placesUsing: (name) => mentionsOf(name, name, raw, companions).map(({ place }) => place),
    note: (old, now) =>
      changeDraft(id, {
        renames: withRename(all, old, now),
        dismissed: dismissed.filter((name) => name !== old),
      }),
    dismiss: (old) => changeDraft(id, { dismissed: [...dismissed, old] }),
  };
}
