import { counted } from '../base/wording';
import { isEligible, isOutdated, isValid } from '../run/candidate';
import { confirmedWinner, seedConfirmation, validSeeds } from '../run/noise/claim';
import { FEWEST_PAIRS, type Confirmation } from '../run/noise/confirmation';
import { isNoisy } from '../run/noise/state';
import { validById } from '../run/state/candidates';
import type { RunState } from '../run/state/state';
import { mayRemeasure } from '../searches/pareto/noise/check';
import { choiceAgainstSeed, heldBack } from '../searches/pareto/noise/confirm';
import { headlineOf } from '../searches/pareto/noise/wording';
import { paretoStateOf } from '../searches/pareto/state/state';

/** The last confirmation of each pair of candidates. The one against the seed comes first, and then the newest. */
export function standingConfirmations(state: RunState): Confirmation[] {
  const pairOf = ({ candidate, comparedWith }: Confirmation): string => `${candidate} ${comparedWith}`;
  const lastOfPair = new Map(state.confirmations.map((one) => [pairOf(one), one]));
  const standing = state.confirmations.filter((one) => lastOfPair.get(pairOf(one)) === one).reverse();
  const againstSeed = seedConfirmation(state);
  return againstSeed ? [againstSeed, ...standing.filter((one) => one !== againstSeed)] : standing;
}

/** The verdict with the names of its candidates, in whole sentences. */
export function describeConfirmation(state: RunState, confirmation: Confirmation): string {
  const { candidate, verdict, text } = confirmation;
  const lapsed = verdict === 'better' && missesRequirement(state, candidate);
  return `${headlineOf(state, confirmation)}. ${text}${lapsed ? ' It now misses a requirement.' : ''}`;
}

/** What a file that leaves the run says about its results. Null for an exact run in which nothing was confirmed. */
export function runVerdict(state: RunState): string | null {
  const [first] = standingConfirmations(state);
  if (first) return describeConfirmation(state, first);
  return isNoisy(state) ? 'The results are noisy, and no gain has been confirmed.' : null;
}

/** Whether fresh measurements have shown this candidate to be better than the seed. */
export function isConfirmedGain(state: RunState, id: number): boolean {
  return confirmedWinner(state, seedConfirmation(state))?.id === id;
}

export interface MissingVerdict {
  /** The reason, in whole sentences. */
  readonly why: string;
  /** The candidate that a confirmation would compare with the seed. Null if the search has to find one first. */
  readonly pick: number | null;
}

/** Why a noisy run with a seed has no verdict on its present pick. Null if it has one, or is no such run. */
export function missingVerdict(state: RunState): MissingVerdict | null {
  const seeds = validSeeds(state);
  if (!isNoisy(state) || seeds.length === 0 || seeds.some(isOutdated)) return null;
  if (state.confirming) {
    const { candidate } = state.confirming;
    const why = `The confirmation of candidate ${candidate} is not finished.`;
    return seedConfirmation(state) ? null : { why, pick: candidate };
  }
  const last = seedConfirmation(state);
  if (confirmedWinner(state, last)) return null;
  const pick = choiceAgainstSeed(state)?.candidate ?? null;
  if (pick === null) {
    const someMiss = state.candidates.some(
      (one) => one.author !== 'seed' && isValid(one) && one.unmet.length > 0,
    );
    const lack = someMiss ? 'meets the requirements' : 'has a valid result';
    return {
      why: `No candidate besides the seed ${lack}, so there is nothing to confirm. Search on to find one.`,
      pick,
    };
  }
  const isJudged = standingConfirmations(state).some(
    ({ candidate, comparedWith }) => candidate === pick && seeds.some(({ id }) => id === comparedWith),
  );
  const judged = last && validById(state, last.candidate);
  const searchedOn = state.candidates.length > paretoStateOf(state).candidatesAtVerdict;
  if (isJudged || (judged && isEligible(judged) && !searchedOn)) return null;
  const earlier = judged
    ? ` The last verdict is about candidate ${judged.id}${judged.unmet.length > 0 ? ', which misses a requirement' : ''}.`
    : '';
  return {
    why: `The pick to beat the seed, candidate ${pick}, has not been compared with it, since ${obstacleIn(state)}.${earlier}`,
    pick,
  };
}

/** What kept the run from confirming its pick by itself. */
function obstacleIn(state: RunState): string {
  const { confirmationPairs } = state.settings;
  if (confirmationPairs !== null && confirmationPairs < FEWEST_PAIRS) return 'confirmations are turned off';
  if (!mayRemeasure(state)) return 'a run by hand asks for no second measurement';
  if (heldBack(state) > 0) return 'the search has not come to its end';
  if (state.candidates.length === paretoStateOf(state).confirmedAt.candidates)
    return 'it became the pick after the search had ended';
  if (state.settings.budget === null) return 'the run is too short to confirm a gain by itself';
  const left = state.settings.budget - state.evaluations;
  return left > 0
    ? `the budget is too small for the run to hold evaluations back for that, with ${counted(left, 'evaluation')} left`
    : 'the budget left no room for that';
}

function missesRequirement(state: RunState, id: number): boolean {
  return (validById(state, id)?.unmet.length ?? 0) > 0;
}
