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

export function renamingIn({ id, renames = {}, companions }: ProblemDraft, raw: Raw): Renaming {
  return {
    renames,
    mentions: mentionsIn(raw, renames, companions),
    placesUsing: (name) => mentionsOf(name, name, raw, companions).map(({ place }) => place),
    note: (old, now) => changeDraft(id, { renames: withRename(renames, old, now) }),
    dismiss: (old) =>
      changeDraft(id, { renames: mapValues(renames, (now, name) => (name === old ? undefined : now)) }),
  };
}
