import type { ProposalKind } from '../../models/call';
import type { Config } from '../../problem/schema';
import type { Candidate, Insight, Proposal } from '../candidate';
import type { RunState } from './state';

/** One request for candidates, and what became of them. */
export interface Round {
  readonly generation: number;
  readonly index: number;
  readonly kind: ProposalKind | 'seeds' | 'import' | 'user';
  readonly proposals: readonly Proposal[];
  readonly unreadable: string | null;
  /** The round's candidates are `admitted` consecutive ids, from `firstCandidate`. */
  readonly firstCandidate: number;
  readonly admitted: number;
  /** Proposals that had been seen before. `of` is null for the problem's example. */
  readonly repeats: readonly { readonly config: Config; readonly of: number | null }[];
  /** Its insights are written, and nothing more happens in it. */
  readonly closed: boolean;
}

export interface Generation {
  readonly index: number;
  readonly rounds: readonly Round[];
  readonly finished: boolean;
  /** The constraint guide, if this generation wrote one. */
  readonly guide: Insight | null;
  readonly performance: Insight | null;
}

/** The candidates of consecutive rounds. */
export function candidatesIn(state: RunState, rounds: readonly Round[]): readonly Candidate[] {
  const [first] = rounds;
  const last = rounds.at(-1);
  if (!first || !last) return [];
  return state.candidates.slice(first.firstCandidate - 1, last.firstCandidate - 1 + last.admitted);
}

export function lastRound(state: RunState): Round | undefined {
  return state.generations.at(-1)?.rounds.at(-1);
}

export function importedCount({ generations: [first] }: RunState): number {
  return (first?.rounds ?? []).reduce(
    (sum, { kind, admitted }) => sum + (kind === 'import' ? admitted : 0),
    0,
  );
}

/** The round's next proposal that admission has not yet seen. */
export function nextProposal(round: Round): Proposal | undefined {
  return round.proposals[round.admitted + round.repeats.length];
}

/** How many of the rounds' proposals had been seen before. */
export function duplicatesIn(rounds: readonly Round[]): number {
  return rounds.reduce((sum, { repeats }) => sum + repeats.length, 0);
}
