import { counted } from '../base/wording';
import type { Problem } from '../problem/schema';
import { isValid } from '../run/candidate';
import { budgetSpent } from '../run/limits/ceilings';
import { goalReached } from '../run/limits/goals';
import { stopFor, type Stop } from '../run/limits/stop';
import type { EventBody } from '../run/log/events';
import { objectionTo, settingsSchema, type Settings } from '../run/settings/settings';
import { candidateById } from '../run/state/candidates';
import type { RunState } from '../run/state/state';
import { canTryAgain, evaluationsToMeasureAgain, evaluationsToTryAgain, measuredFor } from './again';
import { RunRefused } from './refusal';

export function refuseUnsuitable(settings: Settings, problem: Problem): void {
  const objection = objectionTo(settings, problem);
  if (objection) throw new RunRefused(objection);
}

/** The event that changes the settings, or null if they would stay the same. */
export function changing(state: RunState, changes: Partial<Omit<Settings, 'seed'>>): EventBody | null {
  const { settings: old, problem, evaluations, reservedEvaluations: reserved } = state;
  const given = Object.entries<unknown>(changes).filter(([, value]) => value !== undefined);
  const { data: settings, error } = settingsSchema.safeParse({
    ...old,
    ...Object.fromEntries(given),
    seed: old.seed,
  });
  if (error) {
    throw new RunRefused(error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`).join('; '));
  }
  refuseUnsuitable(settings, problem);
  if (evaluations < reserved && (settings.budget ?? Infinity) < reserved) {
    throw new RunRefused(
      `The budget must be at least ${reserved}, since interrupted evaluations keep their places.`,
    );
  }
  return JSON.stringify(settings) === JSON.stringify(old) ? null : { type: 'settings-changed', settings };
}

const AGAIN = {
  try: {
    allows: canTryAgain,
    needs: evaluationsToTryAgain,
    otherwise: "did not fail while being measured, so it can't be tried again",
  },
  measure: {
    allows: isValid,
    needs: evaluationsToMeasureAgain,
    otherwise: "is not valid, so it can't be measured again",
  },
};

/** The event that queues the candidates again, or null if all of them are queued already. */
export function requeueing(
  state: RunState,
  ids: readonly number[],
  purpose: keyof typeof AGAIN,
): EventBody | null {
  const { allows, needs, otherwise } = AGAIN[purpose];
  if (state.evolution && ids.length > 0)
    throw new RunRefused("A prompt's rows are scored once, so it can't be tried or measured again.");
  for (const id of ids) {
    const candidate = candidateById(state, id);
    if (!candidate) throw new RunRefused(`There is no candidate ${id}.`);
    if (!allows(candidate) && !state.requeued.has(candidate.sameAs ?? id)) {
      throw new RunRefused(`Candidate ${id} ${otherwise}.`);
    }
  }
  const evaluations = needs(state, ids);
  if (evaluations === 0) return null;
  const { budget } = state.settings;
  const needed = state.reservedEvaluations + evaluations;
  if (budget !== null && needed > budget) {
    throw new RunRefused(
      `This takes ${counted(evaluations, 'evaluation')}. Raise the budget from ${budget} to at least ${needed}.`,
    );
  }
  const twins = new Map(
    measuredFor(state, ids)
      .filter(allows)
      .map(({ id }): [number, number[]] => [id, []]),
  );
  for (const { id, sameAs } of state.candidates) if (sameAs !== null) twins.get(sameAs)?.push(id);
  return {
    type: 'candidates-requeued',
    candidates: Array.from(twins, ([candidate, twins]) => ({ candidate, twins })),
  };
}

/** The stop from before candidates were measured again, as far as it is still true. */
export function stopAfterMeasuring(state: RunState, before: Stop | null): Stop {
  const paused = stopFor('paused', 'Paused.');
  switch (before?.reason) {
    case 'budget':
      return budgetSpent(state)?.stop ?? paused;
    case 'target':
    case 'patience':
      return goalReached(state)?.stop ?? paused;
    // Measuring has just shown that these have passed.
    case 'time':
    case 'waiting':
    case 'failure':
    case 'evaluator':
    case 'storage':
    case 'interrupted':
    case undefined:
      return paused;
    default:
      return before ?? paused;
  }
}
