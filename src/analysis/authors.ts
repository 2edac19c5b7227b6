import { evaluationsSpentOn, type Author } from '../run/candidate';
import { candidateById } from '../run/state/candidates';
import type { RunState } from '../run/state/state';
import type { History } from './history';

/** A model counts as one author, whether it proposed initial candidates or offspring. */
export type AuthorGroup = Exclude<Author, 'model-initial' | 'model-offspring'> | 'model';

export interface AuthorRecord {
  readonly author: AuthorGroup;
  readonly evaluations: number;
  readonly screened: number;
  readonly onFront: number;
  /** The share of the hypervolume that its candidates added as they arrived. Whoever comes first has the easy part. */
  readonly share: number;
}

export const AUTHOR_GROUP_LABELS: Readonly<Record<AuthorGroup, string>> = {
  seed: 'Seed',
  model: 'Model',
  builtin: 'Built-in',
  random: 'Random',
  user: 'You',
  import: 'Imported',
  merge: 'Merge',
};

export function authorGroupOf(author: Author): AuthorGroup {
  return author === 'model-initial' || author === 'model-offspring' ? 'model' : author;
}

/** What each author contributed, in the order of their first candidates. */
export function authorsOf(state: RunState, { curve, hypervolume }: History): AuthorRecord[] {
  const records = new Map<AuthorGroup, { -readonly [Field in keyof AuthorRecord]: AuthorRecord[Field] }>();
  const recordOf = (name: Author): NonNullable<ReturnType<typeof records.get>> => {
    const author = authorGroupOf(name);
    const record = records.get(author) ?? { author, evaluations: 0, screened: 0, onFront: 0, share: 0 };
    records.set(author, record);
    return record;
  };
  for (const candidate of state.candidates) {
    const record = recordOf(candidate.author);
    record.evaluations += evaluationsSpentOn(candidate);
    if (candidate.screened !== undefined) record.screened += 1;
  }
  for (const { author } of state.front) recordOf(author).onFront += 1;
  for (const [index, step] of curve.entries()) {
    const author = candidateById(state, step.candidate)?.author;
    const share = (step.hypervolume - (curve[index - 1]?.hypervolume ?? 0)) / hypervolume;
    if (author && Number.isFinite(share)) recordOf(author).share += share;
  }
  return [...records.values()];
}
