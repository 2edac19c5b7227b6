import { create } from 'zustand';
import { newId } from '../../base/id';
import { messageOf } from '../../base/wording';
import type { ProblemRecord } from '../../storage/database';
import { listProblems, saveProblem } from '../../storage/problems';
import { goTo } from '../app/route';
import type { PastTrials } from '../import/past-trials';

export const VIEWS = { overview: 'Overview', form: 'Form', text: 'YAML' } as const;

/** A problem while it is being edited. */
export interface ProblemDraft extends Omit<ProblemRecord, 'updatedAt'> {
  /** An example is kept only in memory. */
  readonly example?: boolean;
  readonly view: keyof typeof VIEWS;
  /** The imported trials that the problem's next run starts from. */
  readonly pastTrials?: PastTrials;
  /** The present name of each parameter that was renamed in the form, by its old one. */
  readonly renames?: Readonly<Record<string, string>>;
  /** Why its last change could not be saved. */
  readonly unsaved?: string;
}

export const useDrafts = create<Readonly<Record<string, ProblemDraft>>>(() => ({}));

export function showDraft(draft: ProblemDraft): void {
  useDrafts.setState({ [draft.id]: draft });
}

/** Every change to a problem's text is saved as it is made. */
export function changeDraft(id: string, change: Partial<ProblemDraft>): void {
  const old = useDrafts.getState()[id];
  if (!old) return;
  const draft = { ...old, ...change };
  showDraft(draft);
  if (!draft.example && (draft.text !== old.text || draft.tables !== old.tables || draft.name !== old.name))
    void save(draft);
}

async function save({ id, name, text, fileName, companions, tables }: ProblemDraft): Promise<void> {
  const record = { id, name, text, fileName, companions, tables, updatedAt: Date.now() };
  const unsaved = await saveProblem(record).then(() => undefined, messageOf);
  if (unsaved !== useDrafts.getState()[id]?.unsaved) changeDraft(id, { unsaved });
}

/** Saves a problem and shows it. Opening the same one again makes no second copy. */
export async function openDraft(
  given: Pick<ProblemDraft, 'text'> & Partial<Omit<ProblemDraft, 'id' | 'example'>>,
): Promise<void> {
  const { text, companions = {}, fileName = null, view = 'overview', pastTrials } = given;
  const saved = await listProblems().catch(() => []);
  const same = saved.find(
    (other) => other.text === text && JSON.stringify(other.companions) === JSON.stringify(companions),
  );
  const id = same?.id ?? newId();
  const name = given.name ?? fileName ?? 'Your problem';
  const tables = given.tables ?? same?.tables;
  const draft = { id, name, text, fileName, companions, view, pastTrials, tables };
  showDraft(draft);
  await save(draft);
  goTo({ page: 'problem', id });
}
