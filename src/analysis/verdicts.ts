import { confirmedWinner, seedConfirmation } from '../run/noise/claim';
import type { Confirmation } from '../run/noise/confirmation';
import { isNoisy } from '../run/noise/state';
import type { RunState } from '../run/state/state';
import { headlineOf } from '../searches/pareto/noise/wording';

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
  return `${headlineOf(state, confirmation)}. ${confirmation.text}`;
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
