import { create } from 'zustand';
import { goTo } from '../app/route';
import { readPreference, writePreference } from '../app/preferences';
import template from './template.yaml?raw';

/** A problem's text while it is being edited. */
export interface ProblemDraft {
  readonly text: string;
  /** The file that it came from. */
  readonly fileName: string | null;
  /** Files that were opened with it, by name, for `evaluator.file`. */
  readonly companions: Readonly<Record<string, string>>;
  readonly view: 'overview' | 'text';
}

/** The user's own draft has the key `own`, and an edited example its id. */
export const useDrafts = create<Readonly<Record<string, ProblemDraft>>>(() => {
  const { text, fileName } = readPreference('draft');
  const own = draftFrom(
    typeof text === 'string' ? text : template,
    typeof fileName === 'string' ? fileName : null,
  );
  return { own: { ...own, view: 'text' } };
});

export function draftFrom(text: string, fileName: string | null): ProblemDraft {
  return { text, fileName, companions: {}, view: 'overview' };
}

export function setDraft(key: string, draft: ProblemDraft): void {
  useDrafts.setState({ [key]: draft });
  if (key === 'own') writePreference('draft', { text: draft.text, fileName: draft.fileName });
}

export function openDraft(draft: ProblemDraft): void {
  setDraft('own', draft);
  goTo({ page: 'problem' });
}

/** Text that was typed here and not opened from a file exists nowhere else, so it is kept. */
export function newProblem(): void {
  const { own } = useDrafts.getState();
  openDraft({ ...(own?.fileName === null ? own : draftFrom(template, null)), view: 'text' });
}
