import type { ConstraintCheck, Evaluator } from '../evaluators/evaluator';
import { randomFrom } from '../numeric/random';
import type { EventBody } from '../run/log/events';
import { isAsync } from '../run/settings/settings';
import { snapshot } from '../run/state/draft';
import type { RunState } from '../run/state/state';
import type { Proposer, Situation } from '../searches/pareto/proposers/proposer';

/** All that the search is handed. It remembers nothing outside the state. */
export interface Context {
  /** Live: it has each event as soon as `record` has resolved. */
  readonly state: RunState;
  readonly record: (event: EventBody) => Promise<void>;
  readonly now: () => number;
  readonly signal: AbortSignal;
  readonly proposer: Proposer;
  readonly evaluator: Evaluator;
  readonly checkConstraints: ConstraintCheck;
}

export function situationFor(
  { state, signal }: Pick<Context, 'state' | 'signal'>,
  generation: number,
  round: number,
  purpose: string,
): Situation {
  return {
    // Results would otherwise arrive in the middle of a proposer's work.
    state: isAsync(state) ? snapshot(state) : state,
    signal,
    generation,
    round,
    random: randomFrom(state.settings.seed, generation, round, purpose),
  };
}
