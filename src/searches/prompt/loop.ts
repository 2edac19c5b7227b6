import { endsSearch, RunStop } from '../../run/limits/stop';
import type { PromptContext } from './context';
import { chooseExamples } from './examples/choose';
import { withExamples } from './examples/text';
import { compareWithParents } from './iteration/acceptance';
import { admissionEvent, type Child } from './iteration/admit';
import { merged } from './iteration/merge';
import { endedBeforeRewriting, stopBeforeRewriting } from './iteration/needed';
import { planIteration } from './iteration/plan';
import { rewrite } from './iteration/rewrite';
import { isValidationDue, validate } from './iteration/validate';
import { namesExamples, seedOf } from './problem/problem';
import { scoreRows } from './scoring/rows';
import type { Skip } from './state/records';
import { isPerfect, promptById, resultOn, SEED, type Iteration } from './state/state';
import { whyStop } from './stops';
import { testBest } from './test';

/**
 * Prompt evolution. Each iteration makes one child, usually by a model's reflection on a parent's mistakes. The
 * child is tried on a few rows, and is accepted if it beats its parent there. An accepted child is then scored on
 * the validation rows. When the search ends, the seed and the best are compared on the test rows.
 *
 * Each pass does the one thing that the state calls for, so the loop can begin anywhere in a log. It ends by
 * throwing a `RunStop`.
 */
export async function evolve(context: PromptContext): Promise<never> {
  const { evolution, signal } = context;
  try {
    for (;;) {
      signal.throwIfAborted();
      const iteration = evolution.iterations.at(-1);
      if (!iteration || iteration.finished) await beginIteration(context);
      else await continueIteration(context, iteration);
    }
  } catch (error) {
    if (error instanceof RunStop && endedBeforeRewriting(context, error.stop))
      throw stopBeforeRewriting(context, error.stop);
    const ended = error instanceof RunStop && (endsSearch(error.stop) || error.stop.reason === 'stalled');
    if (ended && !signal.aborted) await testBest(context);
    throw error;
  }
}

function beginIteration(context: PromptContext): Promise<void> {
  return context.recordDecision(() => {
    const generation = context.evolution.iterations.length;
    const stop = generation > 0 && whyStop(context);
    if (stop) throw stop;
    return { type: 'iteration-began', generation, plan: planIteration(context) };
  });
}

async function continueIteration(context: PromptContext, iteration: Iteration): Promise<void> {
  const { evolution, record } = context;
  const { index: generation, child, skip, validates } = iteration;
  const { unvalidated } = evolution;

  if (child === null && !skip) await proposeChild(context, iteration);
  else if (child !== null && promptById(evolution, child).standing === 'trying')
    await tryChild(context, iteration, child);
  else if (unvalidated !== null && isValidationDue(context, unvalidated))
    await record({ type: 'validation-began', generation, candidate: unvalidated });
  else if (validates !== null && promptById(evolution, validates).standing === 'validating')
    await validate(context, validates);
  else await record({ type: 'generation-finished', generation });
}

async function proposeChild(context: PromptContext, iteration: Iteration): Promise<void> {
  const made = await makeChild(context, iteration);
  if ('skip' in made)
    await context.record({ type: 'iteration-skipped', generation: iteration.index, ...made });
  else await context.record(await admissionEvent(context, iteration, made));
}

async function makeChild(context: PromptContext, iteration: Iteration): Promise<Child | { skip: Skip }> {
  const { evolution } = context;
  const { kind, parents, ancestor = SEED, rows } = iteration;
  const [parent = SEED, other = SEED] = parents;
  if (kind === 'seed') return { config: seedOf(evolution.problem) };
  if (kind === 'edit') return evolution.edits[0] ?? { config: {} };
  if (kind === 'merge') return { config: merged(context, parent, other, ancestor) };
  if (kind === 'crossover') return rewrite(context, iteration);

  // A reflection learns from the parent's mistakes on the minibatch, so it is skipped if there are none.
  await scoreRows(context, parent, rows);
  if (rows.every((row) => isPerfect(evolution, resultOn(evolution, parent, row))))
    return { skip: { reason: 'perfect', message: `Candidate ${parent} was perfect on these rows.` } };
  const rewritten = await rewrite(context, iteration);
  if ('skip' in rewritten || !iteration.components.some((name) => namesExamples(evolution.problem, name)))
    return rewritten;
  const examples = chooseExamples(context, iteration, rewritten.config);
  return {
    config: withExamples(evolution.problem, rewritten.config, examples),
    examples: examples.map(({ id }) => id),
  };
}

/** Compares the child with its parents on the iteration's rows. The seed and edits have none, and are validated at once. */
async function tryChild(context: PromptContext, iteration: Iteration, candidate: number): Promise<void> {
  const { index: generation, rows } = iteration;
  if (rows.length === 0) return context.record({ type: 'validation-began', generation, candidate });
  await scoreRows(context, candidate, rows);
  const judgement = compareWithParents(context.evolution, iteration, candidate);
  await context.record({ type: 'prompt-judged', generation, candidate, judgement });
}
