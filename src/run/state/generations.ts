import type { Config } from '../../problem/schema';
import type { Candidate, Insight, Proposal } from '../candidate';
import type { CandidateState } from './candidates';

export const PROPOSAL_KINDS = ['initial', 'initial-repair', 'offspring', 'offspring-repair'] as const;
export type ProposalKind = (typeof PROPOSAL_KINDS)[number];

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

export interface GenerationState {
  readonly generations: readonly Generation[];
}

/** The candidates of consecutive rounds. */
export function candidatesIn(state: CandidateState, rounds: readonly Round[]): readonly Candidate[] {
  const [first] = rounds;
  const last = rounds.at(-1);
  if (!first || !last) return [];
  return state.candidates.slice(first.firstCandidate - 1, last.firstCandidate - 1 + last.admitted);
}

export function lastRound(state: GenerationState): Round | undefined {
  return state.generations.at(-1)?.rounds.at(-1);
}

export function importedCount({ generations: [first] }: GenerationState): number {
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
