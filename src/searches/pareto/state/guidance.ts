import { narrowed, type Narrowings } from '../../../problem/narrowing';
import type { Values } from '../../../problem/objectives';
import type { Config, Parameters } from '../../../problem/schema';
import { isPending, type Candidate } from '../../../run/candidate';
import { candidatesIn, lastRound } from '../../../run/state/generations';
import type { RunState } from '../../../run/state/state';

/** What the user has put into a run. */
export interface Guidance {
  readonly note: string;
  /** It stands in the place of any constraint guide that a proposer writes. */
  readonly guide: string | null;
  readonly narrowings: Narrowings;
  /** The worst value of interest in each objective that it names. */
  readonly aim: Values | null;
  /** Configs that wait for a round of their own. */
  readonly added: readonly { readonly config: Config; readonly parents: readonly number[] }[];
  /** The run pauses when a generation ends. */
  readonly stepping: boolean;
  /** The candidates up to this id may be measured. Null while none needs approval. */
  readonly approvedUpTo: number | null;
  /** The latest that the user declined. */
  readonly declined: readonly number[];
  /** Candidates that the user has marked, each with a note. */
  readonly shortlist: readonly { readonly id: number; readonly note: string }[];
  readonly forkedFrom: { readonly run: string; readonly generation: number } | null;
}

export const NO_GUIDANCE: Guidance = {
  note: '',
  guide: null,
  narrowings: {},
  aim: null,
  added: [],
  stepping: false,
  approvedUpTo: null,
  declined: [],
  shortlist: [],
  forkedFrom: null,
};

/** The parameters as far as proposers may use them. */
export function spaceOf({ problem, guidance }: RunState): Parameters {
  return narrowed(problem.parameters, guidance.narrowings);
}

/** The user's own configs need no approval. */
export function awaitingApproval(state: RunState): Candidate[] {
  const round = lastRound(state);
  const { approvedUpTo } = state.guidance;
  if (approvedUpTo === null || !round || round.kind === 'user' || round.kind === 'seeds') return [];
  return candidatesIn(state, [round]).filter(
    (candidate) => candidate.id > approvedUpTo && isPending(candidate) && candidate.sameAs === null,
  );
}

/** The reason for which a declined candidate was passed over. */
export const DECLINED = 'You declined it.';
