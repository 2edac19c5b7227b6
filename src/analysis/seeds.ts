import { dominates, frontAmong } from '../pareto/dominance';
import { isValid, type ValidCandidate } from '../run/candidate';
import { candidatesIn } from '../run/state/generations';
import type { RunState } from '../run/state/state';

export interface SeedComparison {
  readonly valid: number;
  /** Valid seeds that a later candidate dominates. */
  readonly dominated: number;
  /** All of them are. */
  readonly beaten: boolean;
}

/** Whether the run beat its seeds. Null without a valid seed. */
export function compareWithSeeds(state: RunState): SeedComparison | null {
  const seeds = validSeeds(state);
  if (seeds.length === 0) return null;
  const rivals = frontAmong(state.candidates.filter(isValid).filter(({ generation }) => generation > 0));
  const dominated = seeds.filter((seed) => rivals.some((rival) => dominates(rival.point, seed.point))).length;
  return { valid: seeds.length, dominated, beaten: dominated === seeds.length };
}

export function validSeeds(state: RunState): ValidCandidate[] {
  return candidatesIn(
    state,
    state.generations[0]?.rounds.filter(({ kind }) => kind === 'seeds') ?? [],
  ).filter(isValid);
}

export function describeSeeds({ valid, dominated, beaten }: SeedComparison): string {
  if (valid === 1) return beaten ? 'The run beat the seed.' : 'No candidate dominates the seed.';
  return beaten ? `The run beat all ${valid} seeds.` : `The run beat ${dominated} of ${valid} seeds.`;
}
