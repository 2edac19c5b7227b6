import { roomInBudget } from './ceilings';
import { current, type PromptContext, type View } from './context';
import { scoreRows } from './scoring/rows';
import { idsOf, SEED, unscored } from './state/state';
import { currentVerdict } from './state/verdict';

/** The metric calls that a verdict on the best still needs, or null if there is none to give. */
export function callsToTest({ evolution }: Pick<View, 'evolution'>): number | null {
  const { best, problem } = evolution;
  if (best === null || problem.sealed || currentVerdict(evolution)) return null;
  return [...new Set([SEED, best])].flatMap((id) => unscored(evolution, id, idsOf(problem, 'test'))).length;
}

/** Compares the seed and the best on the rows that the search never sees. */
export async function testBest(studio: PromptContext): Promise<void> {
  const { evolution, record } = studio;
  const { best, problem } = evolution;
  const calls = callsToTest(studio);
  if (best === null || calls === null || calls > roomInBudget(studio)) return;
  for (const id of [SEED, best]) await scoreRows(studio, id, idsOf(problem, 'test'), roomInBudget(studio));
  await record({ type: 'test-finished', generation: current(evolution).index, candidate: best });
}
