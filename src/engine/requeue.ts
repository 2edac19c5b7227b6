import { counted } from '../base/wording';
import { isFailed, isStopped, isValid, lacksObjective, type Candidate, type Failure } from '../run/candidate';
import { budgetSpent } from '../run/limits/budget';
import { PAUSED, type Stop, type StopReason } from '../run/limits/stop';
import type { LoggedEvent } from '../run/log/event-table';
import type { Recordable } from '../run/log/events';
import { candidateById } from '../run/state/candidates';
import type { RunState } from '../run/state/state';
import { namedCandidate, refuseIf, RunRefused } from './refusal';
import type { Search } from './search';

const WHILE_MEASURING: readonly Failure['phase'][] = ['prepare', 'evaluate', 'timeout'];

const TRANSIENT_CAUSES: readonly RegExp[] = [
  /\b(?:connection|socket|network|stream)\b.{0,30}\b(?:reset|refused|lost|closed|aborted|dropped|hang up|error|failed|unreachable)\b/i,
  /\bE(?:CONNRESET|CONNREFUSED|CONNABORTED|TIMEDOUT|PIPE|AGAIN|AI_AGAIN|BUSY|HOSTUNREACH|NETUNREACH)\b/,
  /Connection(?:Reset|Refused|Aborted)?Error|TimeoutError|NetworkError|broken pipe|fetch failed|failed to fetch/i,
  // A bare 503 may as well be a parameter's value, so it has to read as a status.
  /(?:^|\b(?:HTTP(?:\/[\d.]+)?|status|code|error|answered|returned|responded)(?: with)?\W{1,3})(?:408|429|50[0234]|529)\b(?!\.\d)/i,
  /rate.?limit|too many requests|service unavailable|bad gateway|gateway time|internal server error/i,
  /temporar(?:y|ily) (?:unavailable|failure|error)|try again|timed out|\btransient (?:error|failure)|pre-?empted/i,
  /\b(?:server|service|device|resource) (?:is )?(?:busy|overloaded|unavailable)/i,
];

/** Whether the candidate, or its cached twin, failed while being measured. A refused config would only be refused again. */
export function canTryAgain(candidate: Candidate): boolean {
  if (!isFailed(candidate) || !WHILE_MEASURING.includes(candidate.failure.phase)) return false;
  return candidate.outside === undefined && (candidate.measurements.length > 0 || candidate.sameAs !== null);
}

/** A result that lacks one of today's objectives gets it by being measured again, and a stopped candidate is measured in full. */
export function canMeasureAgain(candidate: Candidate): boolean {
  return (
    isValid(candidate) ||
    lacksObjective(candidate) ||
    (isStopped(candidate) && candidate.outside === undefined)
  );
}

/** A guess, from the phase and the message, that the config was not to blame. It implies `canTryAgain`. */
export function failedTransiently(candidate: Candidate): boolean {
  if (!isFailed(candidate) || !canTryAgain(candidate) || candidate.author === 'import') return false;
  const { phase, message } = candidate.failure;
  return phase === 'timeout' || TRANSIENT_CAUSES.some((cause) => cause.test(message));
}

/** Trying again takes one evaluation for each measurement that failed, and none for ids that can't be tried again. */
export function evaluationsToTryAgain(state: RunState, ids: readonly number[]): number {
  return measuredFor(state, ids)
    .filter(canTryAgain)
    .flatMap(({ measurements }) => measurements)
    .filter((outcome) => outcome?.status === 'failed').length;
}

/** Measuring again takes one evaluation for each valid candidate, which its cached twins share. A stopped one takes all its repeats. */
export function evaluationsToMeasureAgain(state: RunState, ids: readonly number[]): number {
  const { repeats = 1 } = state.problem.evaluator;
  return measuredFor(state, ids)
    .filter(canMeasureAgain)
    .reduce((sum, one) => sum + (isStopped(one) ? repeats : 1), 0);
}

/** These candidates, with each cached twin replaced by its original: each once, in the order of admission. */
function measuredFor(state: RunState, ids: readonly number[]): Candidate[] {
  const originals = new Set(ids.map((id) => candidateById(state, id)?.sameAs ?? id));
  return [...originals].sort((a, b) => a - b).flatMap((id) => candidateById(state, id) ?? []);
}

/** A candidate is queued again to be tried after a failure, or to be measured once more. */
const PURPOSES = {
  try: {
    allows: canTryAgain,
    needs: evaluationsToTryAgain,
    otherwise: "did not fail while being measured, so it can't be tried again",
  },
  measure: {
    allows: canMeasureAgain,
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
