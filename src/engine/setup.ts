import { changedParts, type Fingerprint } from '../run/setup/fingerprint';
import type { Context } from './context';

/**
 * Records what measures the run, unless the log has that already or the evaluator can't tell. `more` holds the parts
 * that a search adds to the evaluator's, such as its models.
 */
export async function recordSetup(context: Context, more?: Fingerprint): Promise<void> {
  const { state, evaluator, signal, record } = context;
  const own = await evaluator.fingerprint?.(signal);
  if (own === null || (own ?? more) === undefined) return;
  const fingerprint = {
    ...own,
    ...more,
    ...(state.problem.steps && { 'the number of steps': String(state.problem.steps) }),
  };
  if (state.fingerprint && changedParts(state.fingerprint, fingerprint).length === 0) return;
  await record({ type: 'setup-recorded', fingerprint });
}

/** Comes before any work that measures. */
export async function startEvaluator(context: Context): Promise<void> {
  await context.evaluator.start?.(context.signal);
  await recordSetup(context);
}
