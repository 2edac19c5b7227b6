import { counted } from '../base/wording';
import { isValid } from '../run/candidate';
import { budgetSpent } from '../run/limits/budget';
import { PAUSED, type Stop, type StopReason } from '../run/limits/stop';
import type { LoggedEvent } from '../run/log/event-table';
import type { Recordable } from '../run/log/events';
import type { RunState } from '../run/state/state';
import { canTryAgain, evaluationsToMeasureAgain, evaluationsToTryAgain, measuredFor } from './again';
import { namedCandidate, refuseIf, RunRefused } from './refusal';
import type { Search } from './search';

/** A candidate is queued again to be tried after a failure, or to be measured once more. */
const PURPOSES = {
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
  purpose: keyof typeof PURPOSES,
  search: Pick<Search<LoggedEvent, unknown, unknown>, 'objectionToRequeueing'>,
): Recordable | null {
  const { allows, needs, otherwise } = PURPOSES[purpose];
  refuseIf(ids.length > 0 && search.objectionToRequeueing);
  for (const id of ids) {
    const candidate = namedCandidate(state, id);
    const queued = state.requeued.has(candidate.sameAs ?? id);
    refuseIf(!allows(candidate) && !queued && `Candidate ${id} ${otherwise}.`);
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
  const originals = measuredFor(state, ids).filter(allows);
  const twins = new Map(originals.map(({ id }): [number, number[]] => [id, []]));
  for (const { id, sameAs } of state.candidates) if (sameAs !== null) twins.get(sameAs)?.push(id);
  const candidates = Array.from(twins, ([candidate, twins]) => ({ candidate, twins }));
  return { type: 'candidates-requeued', candidates };
}

/** A run that has just measured candidates can no longer be stopped for one of these reasons. */
const OUTDATED: readonly StopReason[] = ['time', 'waiting', 'failure', 'evaluator', 'storage', 'interrupted'];

/** The stop from before candidates were measured again, as far as it is still true. */
export function stopAfterMeasuring(
  state: RunState,
  before: Stop | null,
  search: Pick<Search<LoggedEvent, unknown, unknown>, 'goalReached'>,
): Stop {
  if (!before || OUTDATED.includes(before.reason)) return PAUSED;
  if (before.reason === 'budget') return budgetSpent(state)?.stop ?? PAUSED;
  const forGoal = before.reason === 'target' || before.reason === 'patience';
  return forGoal ? (search.goalReached(state)?.stop ?? PAUSED) : before;
}
