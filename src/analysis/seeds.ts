import { dominates, frontAmong } from '../pareto/dominance';
import { isEligible, isOutdated, type ValidCandidate } from '../run/candidate';
import { confirmedWinner, seedConfirmation, validSeeds } from '../run/noise/claim';
import { isNoisy } from '../run/noise/state';
import type { RunState } from '../run/state/state';
import { searchFor } from '../searches/table';
import { missingVerdict } from './verdicts';

export interface SeedComparison {
  readonly valid: number;
  /** Valid seeds that a later candidate dominates. In a noisy run, only a confirmed candidate counts. */
  readonly dominated: number;
  /** All of them are. */
  readonly beaten: boolean;
}

/** Whether the run beat its seeds. Null without a valid seed. */
export function compareWithSeeds(state: RunState): SeedComparison | null {
  const seeds = validSeeds(state);
  if (seeds.length === 0) return null;
  const confirmation = seedConfirmation(state);
  const winner = confirmedWinner(state, confirmation);
  const rivals = isNoisy(state)
    ? [winner ?? []].flat()
    : frontAmong(state.candidates.filter(isEligible).filter(({ generation }) => generation > 0));
  // A seed that misses a requirement loses to any candidate that meets them all. An outdated one can't be compared.
  const beats = (rival: ValidCandidate, seed: ValidCandidate): boolean =>
    !seed.outdated &&
    (seed.id === confirmation?.comparedWith || !isEligible(seed) || dominates(rival.point, seed.point));
  const dominated = seeds.filter((seed) => rivals.some((rival) => beats(rival, seed))).length;
  return { valid: seeds.length, dominated, beaten: dominated === seeds.length };
}

/** How the run stands to its seeds, in one or two sentences. Null without a valid seed. */
export function describeSeeds(state: RunState): string | null {
  const comparison = compareWithSeeds(state);
  if (!comparison) return null;
  const { valid, dominated, beaten } = comparison;
  if (validSeeds(state).some(isOutdated))
    return 'The seed has no result under the present set-up, so nothing is compared with it.';
  if (isNoisy(state)) {
    const missing = missingVerdict(state);
    if (missing) return `No gain over the seed has been confirmed. ${missing.why}`;
    const verdict = searchFor(state.problem).describeVerdict?.(state);
    return verdict
      ? `${verdict.headline}. ${verdict.text}`
      : 'The results are noisy, and no gain over the seed has been confirmed.';
  }
  if (valid === 1) return beaten ? 'The run beat the seed.' : 'No candidate dominates the seed.';
  return beaten ? `The run beat all ${valid} seeds.` : `The run beat ${dominated} of ${valid} seeds.`;
}
