import { isAsync } from '../../engine/pacing';
import { isFailed, isValid, type FailedCandidate } from '../../run/candidate';
import { latestFailures } from '../../run/state/candidates';
import { candidatesIn, type Round } from '../../run/state/generations';
import type { RunState } from '../../run/state/state';
import { paretoStateOf } from './state/state';

/** When an analyst writes: which failures it explains after a round, and whether it writes the constraint guide. */
export type InsightSchedule = (
  state: RunState,
  round: Round,
  endsGeneration: boolean,
) => { readonly failures: readonly FailedCandidate[]; readonly guide: boolean };

const LATEST_FAILURES = 20;

/** Past this many candidates, one more generation adds too little evidence to explain old failures anew. */
const SMALL_RUN = 300;

/** Computed insights are free and improve with more results, so they are all renewed when a generation ends. */
export const computedSchedule: InsightSchedule = (state, round, endsGeneration) => {
  const renews = endsGeneration && state.candidates.length <= SMALL_RUN;
  return {
    failures: renews ? state.candidates.filter(isFailed) : newFailures(state, round),
    guide: state.failed.length > 0 && (endsGeneration || paretoStateOf(state).guide === null),
  };
};

/**
 * A model that proposes explains each round's failures. It writes the guide at the first failure, and again when
 * there are new failures and a round has more valid candidates than the round that last wrote it.
 */
export const afterEachRound: InsightSchedule = (state, round) => {
  const failures = newFailures(state, round);
  if (isAsync(state)) return { failures, guide: failures.length > 0 };
  const { guide } = paretoStateOf(state);
  const failedSince = !round.closed && (state.failed.at(-1) ?? 0) > (guide?.candidates ?? 0);
  const didBetter = guide === null || candidatesIn(state, [round]).filter(isValid).length > guide.valid;
  return { failures, guide: failedSince && didBetter };
};

/**
 * The hybrid proposer's rounds are too small to be worth a call each, so its model reads a whole generation's
 * failures. Those that a stop had explained are read again, so that a stopped run equals one that never stopped.
 */
export const afterEachGeneration: InsightSchedule = (state, round, endsGeneration) => {
  if (!endsGeneration) return { failures: [], guide: false };
  const failures = isAsync(state)
    ? newFailures(state, round)
    : candidatesIn(state, state.generations.at(-1)?.rounds ?? []).filter(isFailed);
  return { failures, guide: failures.length > 0 };
};

function newFailures(state: RunState, round: Round): FailedCandidate[] {
  // In an asynchronous run, a failure arrives after its round has been closed.
  if (isAsync(state)) return latestFailures(state, LATEST_FAILURES).filter(({ insight }) => !insight);
  return round.closed ? [] : candidatesIn(state, [round]).filter(isFailed);
}
