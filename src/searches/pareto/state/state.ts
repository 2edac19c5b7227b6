import type { Belief } from '../../../problem/beliefs';
import type { Narrowings } from '../../../problem/narrowing';
import type { Values } from '../../../problem/objectives';
import type { Config } from '../../../problem/schema';
import type { Insight } from '../../../run/candidate';
import type { Draft } from '../../../run/state/draft';
import type { RunState } from '../../../run/state/state';

/** How the user has steered a Pareto search. */
export interface Guidance {
  /** The user's constraint guide, which stands in the place of any that a proposer writes. */
  readonly guide: string | null;
  readonly narrowings: Narrowings;
  /** The worst value of interest in each objective that it names. */
  readonly aim: Values | null;
  /** Configs that the user added, and that wait for a round of their own. */
  readonly added: readonly { readonly config: Config; readonly parents: readonly number[] }[];
  /** The run pauses when a generation ends. */
  readonly stepping: boolean;
  /** The candidates up to this id may be measured. It is null while the run asks for no approval. */
  readonly approvedUpTo: number | null;
  /** The latest candidates that the user declined. */
  readonly declined: readonly number[];
}

/** The beliefs as they were stated. What the results say about them is computed by `checkedBeliefs`. */
export interface StatedBeliefs {
  /** It is null while the user's beliefs are those of the problem. */
  readonly user: readonly Belief[] | null;
  readonly model: readonly Belief[];
  /** The latest beliefs that the model has given up. Those that are refuted still count against it. */
  readonly former: readonly Belief[];
  /** Why some beliefs of the model's last list could not be used. */
  readonly dropped: readonly string[];
}

/** The constraint guide in force. */
export interface Guide {
  readonly insight: Insight;
  /** The number of candidates in the run when it was written. */
  readonly candidates: number;
}

/** The questions that the run has asked a chat. */
export interface Questions {
  readonly asked: number;
  /** The number of candidates when the last one was asked. */
  readonly candidatesAtLast: number;
  /** The call of the last one, until it is skipped or a round is proposed. */
  readonly open: number | null;
}

/** What the Pareto search keeps for itself. */
export interface ParetoState {
  readonly kind: 'pareto';
  /** The candidate for each identity that the evaluator's `key` gave. */
  readonly keys: ReadonlyMap<string, number>;
  /** The number of finished generations in a row that reserved no evaluation. */
  readonly idleGenerations: number;
  /** Provisional insights are only in the generations and the candidates, so no prompt depends on a stop. */
  readonly guide: Guide | null;
  /** The latest performance insights that a model wrote. */
  readonly performance: Insight | null;
  /** The number of candidates when provisional insights were last written. */
  readonly summarised: number;
  readonly guidance: Guidance;
  readonly beliefs: StatedBeliefs;
  readonly questions: Questions;
  /** The run has spent its one evaluation on looking for noise. */
  readonly checkedNoise: boolean;
  /** The `resultCount` when the results were last estimated, or null if they are to be estimated anew. */
  readonly estimatedAt: number | null;
  /** The last generation after which doubtful candidates were looked for. */
  readonly reviewedGeneration: number;
  /** The last generation in which outdated candidates were measured again. */
  readonly broughtBackIn: number;
  /** What the run had reserved and admitted when it began its own last confirmation. */
  readonly confirmedAt: { readonly evaluations: number; readonly candidates: number };
  /** The number of candidates when the last confirmation, of anyone's asking, gave its verdict. */
  readonly candidatesAtVerdict: number;
  /** The number of candidates when the requirements, or the whole problem, were last changed. */
  readonly candidatesAtRequirements: number;
  /** The value that each removed parameter is taken to keep, where that is known. */
  readonly heldValues: Config;
}

export const INITIAL_PARETO_STATE: ParetoState = {
  kind: 'pareto',
  keys: new Map(),
  idleGenerations: 0,
  guide: null,
  performance: null,
  summarised: 0,
  checkedNoise: false,
  estimatedAt: null,
  reviewedGeneration: 0,
  broughtBackIn: -1,
  confirmedAt: { evaluations: 0, candidates: 0 },
  candidatesAtVerdict: 0,
  candidatesAtRequirements: 0,
  heldValues: {},
  beliefs: { user: null, model: [], former: [], dropped: [] },
  questions: { asked: 0, candidatesAtLast: 0, open: null },
  guidance: {
    guide: null,
    narrowings: {},
    aim: null,
    added: [],
    stepping: false,
    approvedUpTo: null,
    declined: [],
  },
};

/** The Pareto search's part of a run. For another search it is empty, so views of any run can read it. */
export function paretoStateOf({ search }: RunState): ParetoState {
  return search.kind === 'pareto' ? (search as ParetoState) : INITIAL_PARETO_STATE;
}

export function paretoDraftOf(draft: Draft): Draft<ParetoState> {
  return draft.search as Draft<ParetoState>;
}

export function guidanceOf(state: RunState): Guidance {
  return paretoStateOf(state).guidance;
}

/** A number that grows with every result that arrives or is imported. */
export function resultCount({ spans, candidates }: RunState): number {
  return spans.length + candidates.length;
}
