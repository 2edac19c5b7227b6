import type { GenerationRecord } from '../../analysis/history';

type Generation = Pick<GenerationRecord, 'generation' | 'frontSize'>;

/**
 * The generation that a run is first compared with: its first that has a front. After a revision only the last may
 * have one, and then it is the generation before, so that A and B differ.
 */
export function openingGeneration(generations: readonly Generation[]): number | null {
  const earlier = generations.slice(0, -1);
  return (earlier.find(({ frontSize }) => frontSize > 0) ?? earlier.at(-1))?.generation ?? null;
}
