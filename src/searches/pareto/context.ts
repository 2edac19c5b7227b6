import type { Context } from '../../engine/context';
import { isAsync, type Pacing } from '../../engine/pacing';
import { randomFrom } from '../../numeric/random';
import { snapshot } from '../../run/state/draft';
import type { ParetoEvent } from './events';
import type { Proposer, Situation } from './proposers/proposer';

export type ParetoContext = Context<ParetoEvent>;

/** What a proposer is given at one place in the search. The purpose sets its stream of randomness apart. */
export function situationFor(
  { state, signal }: ParetoContext,
  generation: number,
  round: number,
  purpose: string,
): Situation {
  return {
    // In an asynchronous run, results would otherwise arrive in the middle of a proposer's work.
    state: isAsync(state) ? snapshot(state) : state,
    signal,
    generation,
    round,
    random: randomFrom(state.settings.seed, generation, round, purpose),
  };
}

/** All that the loop works with. */
export interface LoopContext extends ParetoContext {
  readonly proposer: Proposer;
  readonly pacing: Pacing;
}
