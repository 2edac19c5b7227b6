import type { Work } from '../../engine/context';
import { refuseIf } from '../../engine/refusal';
import { roomInBudget } from '../../run/limits/budget';
import { endsSearch, PAUSED } from '../../run/limits/stop';
import type { RunState } from '../../run/state/state';
import { startedContext, type PromptContext } from './context';
import type { PromptEvent } from './events';
import { scoreRows } from './scoring/rows';
import { currentIteration, evolutionOf, idsOf, SEED, unscored, type PromptRun } from './state/state';
import { currentVerdict, verdictOn } from './state/verdict';

/** The metric calls that a verdict on the best still needs, or null if there is none to give. */
export function callsToTest({ evolution }: Pick<PromptRun, 'evolution'>): number | null {
  const { best, problem } = evolution;
  if (best === null || problem.sealed || currentVerdict(evolution)) return null;
  return [...new Set([SEED, best])].flatMap((id) => unscored(evolution, id, idsOf(problem, 'test'))).length;
}

/** Compares the seed and the best on the rows that the search never sees. */
export async function testBest(context: PromptContext): Promise<void> {
  const { evolution, record } = context;
  const { best, problem } = evolution;
  const calls = callsToTest(context);
  if (best === null || calls === null || calls > roomInBudget(context.state)) return;
  for (const id of [SEED, best])
    await scoreRows(context, id, idsOf(problem, 'test'), roomInBudget(context.state));
  const generation = currentIteration(evolution).index;
  await record({ type: 'test-finished', generation, candidate: best, verdict: verdictOn(evolution, best) });
}

/** The work that tests the best now. The run then keeps the stop that had ended it, if it had ended. */
export function testWork(state: RunState): Work<PromptEvent> {
  const { stop, evaluations } = state;
  const calls = callsToTest({ evolution: evolutionOf(state) }) ?? 0;
  refuseIf(calls > roomInBudget(state) && `The test needs a budget of ${evaluations + calls}`);
  return async (context) => {
    await testBest(await startedContext(context));
    return stop && endsSearch(stop) ? stop : PAUSED;
  };
}
