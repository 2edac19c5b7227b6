import { sum } from '../../numeric/paired';
import { authorGroupOf, evaluationsSpentOn, type AuthorGroup, type Candidate } from '../../run/candidate';
import type { RunState } from '../../run/state/state';
import { fairSharesOf } from './fair-shares';
import type { History } from '../history';

export interface AuthorRecord {
  readonly author: AuthorGroup;
  readonly evaluations: number;
  readonly screened: number;
  readonly onFront: number;
  /** The share of the hypervolume that its candidates added as they arrived. Early candidates add more. */
  readonly share: number;
  /** Its share when each part of the hypervolume is split equally among the authors whose candidates cover it. */
  readonly fairShare: number;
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

/** What each author contributed, in the order of their first candidates. */
export function authorsOf(state: RunState, history: History): AuthorRecord[] {
  const { curve, hypervolume } = history;
  const fairShares = fairSharesOf(state, history);
  const shares = new Map(
    curve.map((step, index) => [
      step.candidate,
      (step.hypervolume - (curve[index - 1]?.hypervolume ?? 0)) / hypervolume,
    ]),
  );
  return [...new Set(state.candidates.map(({ author }) => authorGroupOf(author)))].map((author) => {
    const isOwn = (candidate: Candidate): boolean => authorGroupOf(candidate.author) === author;
    const own = state.candidates.filter(isOwn);
    return {
      author,
      evaluations: sum(own.map(evaluationsSpentOn)),
      screened: own.filter(({ screened }) => screened !== undefined).length,
      onFront: state.front.filter(isOwn).length,
      share: sum(own.map(({ id }) => shares.get(id) ?? 0).filter(Number.isFinite)),
      fairShare: fairShares.get(author) ?? 0,
    };
  });
}
