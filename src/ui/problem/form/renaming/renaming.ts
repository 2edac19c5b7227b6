import { mapValues, type Raw } from '../../../../base/json';
import { changeDraft, type ProblemDraft } from '../../draft';
import { mentionsIn, withRename, type Mention, type Renames } from './mentions';

/** The parameters that were renamed in the form, and the texts that have not followed. */
export interface Renaming {
  readonly renames: Renames;
  readonly mentions: readonly Mention[];
  readonly note: (old: string, now: string) => void;
  readonly dismiss: (old: string) => void;
}

export const NO_RENAMING: Renaming = {
  renames: {},
  mentions: [],
  note: () => undefined,
  dismiss: () => undefined,
};

export function renamingIn({ id, renames = {}, companions }: ProblemDraft, raw: Raw): Renaming {
  return {
    renames,
    mentions: mentionsIn(raw, renames, companions),
    note: (old, now) => changeDraft(id, { renames: withRename(renames, old, now) }),
    dismiss: (old) =>
      changeDraft(id, { renames: mapValues(renames, (now, name) => (name === old ? undefined : now)) }),
  };
}
