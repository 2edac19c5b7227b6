import type { Random } from '../../../numeric/random';
import type { Config } from '../../../problem/schema';
import type { FailedCandidate, Proposal } from '../../../run/candidate';
import type { ProposalKind } from '../../../run/state/generations';
import type { RunState } from '../../../run/state/state';
import type { Insights } from '../events';

/**
 * What a proposer is given. Its answer must follow from this alone, never from what it remembers, the
 * clock or the concurrency, so that a resumed run equals one that never stopped.
 */
export interface Situation {
  /** Only in an asynchronous run is any candidate in it pending. */
  readonly state: RunState;
  readonly generation: number;
  readonly round: number;
  /** Derived from the seed, the generation, the round and the purpose. */
  readonly random: Random;
  readonly signal: AbortSignal;
}

export interface ProposalRequest extends Situation {
  readonly kind: ProposalKind;
  /** Valid candidates that the generation still lacks. At least 1. */
  readonly wanted: number;
  /** In an asynchronous run, how many candidates could begin to be measured now. */
  readonly room?: number;
  /** How many more candidates the budget can measure. A model is told, and nothing else may depend on it. */
  readonly affordable?: number;
  /** Sections for a model's prompt, from a proposer that works with it. */
  readonly briefing?: string;
  /** Which of the configs keep the problem's constraints. It costs no evaluation, and is quickest in bulk. */
  readonly keepConstraints: (configs: readonly Config[]) => Promise<boolean[]>;
}

export interface Proposals {
  readonly proposals: readonly Proposal[];
  /** Why nothing could be read from a model's reply. */
  readonly unreadable?: string;
  /** What a model wrote in the same reply. */
  readonly insights?: Insights;
}

/** Computes insights from the results. Each function may give nothing, and the run goes on without. */
export interface Analyst {
  /** One diagnosis for each failure, in their order. */
  readonly explainFailures: (
    failures: readonly FailedCandidate[],
    state: RunState,
  ) => readonly (string | null)[];
  /** How to stay valid. */
  readonly writeGuide: (state: RunState) => string | null;
  /** What makes configs good. */
  readonly analysePerformance: (state: RunState) => string | null;
}

export interface Proposer {
  /**
   * With `calls`, each round is one paid call, and the repair rounds limit them. With `own`, the proposer
   * gives from 1 to `wanted` candidates a round, in as many rounds as it likes.
   */
  readonly pace: 'calls' | 'own';
  propose(request: ProposalRequest): Promise<Proposals>;
  /** Null for a proposer that gives no insights. */
  readonly analyst: Analyst | null;
}
