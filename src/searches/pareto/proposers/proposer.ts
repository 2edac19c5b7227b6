import type { Random } from '../../../numeric/random';
import type { Config } from '../../../problem/schema';
import type { FailedCandidate, Insight, Proposal } from '../../../run/candidate';
import type { ProposalKind } from '../../../run/state/generations';
import type { RunState } from '../../../run/state/state';

/**
 * What a proposer is given. Its answer must follow from this alone, never from what it remembers, the
 * clock, the budget or the concurrency, so that a resumed run equals one that never stopped.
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
  /** Sections for a model's prompt, from a proposer that works with it. */
  readonly briefing?: string;
  /** Which of the configs keep the problem's constraints. It costs no evaluation, and is quickest in bulk. */
  readonly keepConstraints: (configs: readonly Config[]) => Promise<boolean[]>;
}

export interface Proposals {
  readonly proposals: readonly Proposal[];
  /** Why nothing could be read from a model's reply. */
  readonly unreadable?: string;
}

/** Each method may give nothing, and the run goes on without. */
export interface Analyst {
  readonly source: Insight['source'];
  /** One diagnosis for each failure, in their order. If too few come back, the last is shared. */
  explainFailures(
    failures: readonly FailedCandidate[],
    situation: Situation,
  ): Promise<readonly (string | null)[]>;
  /** How to stay valid. The examples are the latest failures, filled up with a sample of earlier ones. */
  writeGuide(examples: readonly FailedCandidate[], situation: Situation): Promise<string | null>;
  /** What makes configs good. */
  analysePerformance(situation: Situation): Promise<string | null>;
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
