import type { Config } from '../../problem/schema';
import { isCeiling, RunStop } from '../../run/limits/stop';
import { current, type PromptContext } from './context';
import { judge } from './iteration/acceptance';
import { admission } from './iteration/admit';
import { isValidationDue } from './iteration/lookahead';
import { merged } from './iteration/merge';
import { planIteration, SEED_PLAN } from './iteration/plan';
import { rewrite } from './iteration/rewrite';
import { validate } from './iteration/validate';
import { scoreRows } from './scoring/rows';
import type { Skip } from './state/records';
import { isPerfect, promptById, resultOn, SEED, type Iteration } from './state/state';
import { whyStop } from './stops';
import { testBest } from './test';

/**
 * Prompt evolution. Each pass takes the one step that the state calls for, so it can begin anywhere in a log.
 * It ends by throwing a RunStop, after the test if the search itself has come to an end.
 */
export async function evolve(context: PromptContext): Promise<never> {
  try {
    for (;;) await step(context);
  } catch (error) {
    const { status, reason = 'error' } = error instanceof RunStop ? error.stop : {};
    const ended = status === 'completed' || isCeiling(reason) || reason === 'stalled';
    if (ended && !context.signal.aborted) await testBest(context);
    throw error;
  }
}

async function step(context: PromptContext): Promise<void> {
  const { evolution, signal, record } = context;
  signal.throwIfAborted();
  if (evolution.iterations.at(-1)?.finished ?? true) {
    const generation = evolution.iterations.length;
    const stop = generation > 0 && whyStop(context);
    if (stop) throw stop;
    return record({
      type: 'iteration-began',
      generation,
      plan: generation > 0 ? planIteration(context) : SEED_PLAN,
    });
  }

  const iteration = current(evolution);
  const { index: generation, child, skip, rows, validates } = iteration;
  if (child === null && !skip) {
    const made = await makeChild(context, iteration);
    return record(
      'skip' in made
        ? { type: 'iteration-skipped', generation, ...made }
        : await admission(context, iteration, made.config),
    );
  }
  if (child !== null && promptById(evolution, child).standing === 'trying') {
    // The seed and the user's edits have no rows to prove themselves on.
    if (rows.length === 0) return record({ type: 'validation-began', generation, candidate: child });
    await scoreRows(context, child, rows);
    return record({
      type: 'prompt-judged',
      generation,
      candidate: child,
      judgement: judge(evolution, iteration, child),
    });
  }
  if (evolution.tip !== null && isValidationDue(context, evolution.tip)) {
    return record({ type: 'validation-began', generation, candidate: evolution.tip });
  }
  if (validates !== null && promptById(evolution, validates).standing === 'validating')
    return validate(context, validates);
  return record({ type: 'generation-finished', generation });
}

async function makeChild(
  context: PromptContext,
  iteration: Iteration,
): Promise<{ config: Config } | { skip: Skip }> {
  const { evolution } = context;
  const {
    kind,
    parents: [parent = SEED, other = SEED],
    ancestor = SEED,
    rows,
  } = iteration;
  if (kind === 'seed') return { config: evolution.problem.components };
  if (kind === 'edit') return { config: evolution.edits[0]?.config ?? {} };
  if (kind === 'merge') return { config: merged(context, parent, other, ancestor) };
  if (kind === 'crossover') return rewrite(context, iteration);
  await scoreRows(context, parent, rows);
  if (rows.every((row) => isPerfect(evolution, resultOn(evolution, parent, row)))) {
    return { skip: { reason: 'perfect', message: `Candidate ${parent} was perfect on these rows.` } };
  }
  return rewrite(context, iteration);
}
