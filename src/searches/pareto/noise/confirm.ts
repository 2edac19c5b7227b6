import { counted } from '../../../base/wording';
import type { Work } from '../../../engine/context';
import { evaluateRemeasurements } from '../../../engine/evaluate';
import { refuseIf, RunRefused } from '../../../engine/refusal';
import { stopAfterMeasuring } from '../../../engine/requeue';
import { startEvaluator } from '../../../engine/setup';
import { frontAmong } from '../../../pareto/dominance';
import { mostBalanced, preferReaching } from '../../../pareto/minimax';
import { givenReference } from '../../../problem/objectives';
import { marginOf } from '../../../problem/requirements';
import { isEligible, isPending, numbersOf, type ValidCandidate } from '../../../run/candidate';
import { roomInBudget } from '../../../run/limits/budget';
import type { RunStop } from '../../../run/limits/stop';
import { confirmedWinner, seedConfirmation, validSeeds } from '../../../run/noise/claim';
import { FEWEST_PAIRS, MOST_PAIRS, type ConfirmationPlan } from '../../../run/noise/confirmation';
import { errorOf, isNoisy } from '../../../run/noise/state';
import { validById } from '../../../run/state/candidates';
import type { RunState } from '../../../run/state/state';
import type { ParetoContext } from '../context';
import type { ParetoEvent } from '../events';
import { compareSetups } from '../setup/compare';
import { paretoStateOf } from '../state/state';
import { mayRemeasure } from './check';
import { updateEstimates } from './update';
import { verdictOn } from './verdict';

/** The pairs of a confirmation that a person asks for without naming a number. */
export const USUAL_PAIRS = 7;
/** The room that a candidate should leave to each limit, in standard errors, from the most wanted to the least. */
const ROOMS = [2.5, 1, 0];

/**
 * The pairs of measurements that the run's own confirmation would take now, or 0 if it makes none. They take about a
 * quarter of the budget that was added since the last one, and a larger share of a small budget.
 */
function pairsToConfirm(state: RunState): number {
  const { settings, reservedEvaluations } = state;
  if (!isNoisy(state) || !mayRemeasure(state) || validSeeds(state).length === 0) return 0;
  if (state.candidates.length === paretoStateOf(state).confirmedAt.candidates) return 0;
  // A confirmation needs a rival. While there is none and none is being measured, the reserve gives way by one
  // candidate at a time, so that it is lost only when a rival and the fewest pairs no longer both fit.
  const awaitsResult = state.candidates.some((one) => one.author !== 'seed' && isPending(one));
  const toFindRival = awaitsResult || hasRival(state) ? 0 : (state.problem.evaluator.repeats ?? 1);
  const room = roomInBudget(state) - toFindRival;
  const span = (settings.budget ?? 1.5 * reservedEvaluations) - paretoStateOf(state).confirmedAt.evaluations;
  const usual = Math.max(span >= 9 ? FEWEST_PAIRS : 0, Math.min(5, span / 5), Math.min(10, span / 8));
  const pairs = Math.floor(Math.min(settings.confirmationPairs ?? usual, room / 2));
  return pairs >= FEWEST_PAIRS ? pairs : 0;
}

/** The evaluations that the search leaves unspent, for the confirmation. */
export function heldBack(state: RunState): number {
  return 2 * pairsToConfirm(state);
}

/** Whether there is a candidate to confirm against the seed. */
export function hasRival({ candidates }: RunState): boolean {
  return candidates.some((one) => isEligible(one) && isRival(one));
}

function isRival({ author, sameAs }: ValidCandidate): boolean {
  return author !== 'seed' && sameAs === null;
}

/** Confirms the run's pick against its seed, unless there is nothing new since the last time. */
export async function confirmChoice(context: ParetoContext): Promise<void> {
  const { state, record } = context;
  const pairs = pairsToConfirm(state);
  const choice = pairs > 0 ? choiceAgainstSeed(state) : null;
  if (!choice) return;
  await record({ type: 'confirmation-began', ...choice, pairs, byUser: false });
  await completeRemeasurements(context);
}

/** Makes the measurements that are planned, and gives the verdict of a confirmation that waited for them. */
export async function completeRemeasurements(context: ParetoContext): Promise<void> {
  const { state, record } = context;
  await evaluateRemeasurements(context);
  if (!state.confirming) return;
  const fresh = state.confirming;
  await updateEstimates(context);
  await record({ type: 'confirmation-finished', confirmation: verdictOn(state, fresh) });
}

/**
 * The best seed, and the candidate to compare with it. Among the best of the other candidates, the run prefers
 * those that reach the reference point, then those that look better than the seed, and then those that meet the
 * requirements with most room for their error. A candidate at a limit often got there by luck.
 */
export function choiceAgainstSeed(state: RunState): Omit<ConfirmationPlan, 'pairs'> | null {
  const { objectives, requirements = [] } = state.problem;
  const reference = givenReference(state.problem);
  const seeds = validSeeds(state).filter(({ id, sameAs }) => validById(state, sameAs ?? id));
  const seed = mostBalanced(preferReaching(frontAmong(preferring(seeds, isEligible)), reference));
  if (!seed) return null;
  const gapsTo = (rival: ValidCandidate): { gap: number; error: number }[] =>
    objectives.map(({ name }, axis) => ({
      gap: (rival.point[axis] ?? NaN) - (seed.point[axis] ?? NaN),
      error: errorOf(state.noise, rival, name) + errorOf(state.noise, seed, name),
    }));
  const reaching = preferReaching(state.candidates.filter(isEligible).filter(isRival), reference);
  const looksNoWorse = (one: ValidCandidate): boolean =>
    !isEligible(seed) || gapsTo(one).every(({ gap, error }) => gap <= error);
  const looksAhead = (one: ValidCandidate): boolean => gapsTo(one).some(({ gap, error }) => gap < -error);
  const bestWithRoom = (errors: number): ValidCandidate | null => {
    const safe = reaching.filter((rival) =>
      requirements.every(
        (one) => marginOf(one, numbersOf(rival)) >= errors * errorOf(state.noise, rival, one.name),
      ),
    );
    return mostBalanced(preferring(preferring(frontAmong(safe), looksNoWorse), looksAhead));
  };
  const picks = ROOMS.flatMap((errors) => bestWithRoom(errors) ?? []);
  const rival = preferring(picks, (one) => !isEligible(seed) || (looksNoWorse(one) && looksAhead(one)))[0];
  return rival ? { candidate: rival.id, comparedWith: seed.sameAs ?? seed.id } : null;
}

/** Those that pass, or all if none does. */
function preferring<Item>(items: readonly Item[], passes: (item: Item) => boolean): readonly Item[] {
  const passing = items.filter(passes);
  return passing.length > 0 ? passing : items;
}

/** A confirmed gain stays the best, so that a lucky newcomer can't take its place, until a later search has beaten it. */
export function confirmedBest(state: RunState): ValidCandidate | null {
  const winner = confirmedWinner(state, seedConfirmation(state));
  const searchedOn = state.candidates.length > paretoStateOf(state).candidatesAtVerdict;
  if (!winner || (searchedOn && !state.front.includes(winner))) return null;
  // A winner that misses the reference point gives way to a member of the front that reaches it.
  const preferred = preferReaching([winner, ...state.front], givenReference(state.problem));
  return preferred.includes(winner) ? winner : null;
}

/** The work for a confirmation that a person asks for. What they leave open is chosen as the run would choose it. */
export function confirmationWork(
  state: RunState,
  asked: Partial<ConfirmationPlan>,
  goalReached: (state: RunState) => RunStop | null,
): Work<ParetoEvent> {
  const plan = state.confirming ? null : planFor(state, asked);
  const before = state.stop;
  return async (context) => {
    await startEvaluator(context);
    if (plan) await context.record({ type: 'confirmation-began', ...plan, byUser: true });
    await compareSetups(context);
    await completeRemeasurements(context);
    return stopAfterMeasuring(context.state, before, { goalReached });
  };
}

/** Throws a `RunRefused` if the confirmation can't be made. */
export function planFor(state: RunState, asked: Partial<ConfirmationPlan>): ConfirmationPlan {
  const usual = choiceAgainstSeed(state);
  const [candidate, comparedWith] = [
    asked.candidate ?? usual?.candidate,
    asked.comparedWith ?? usual?.comparedWith,
  ].map((id) => {
    if (id === undefined)
      throw new RunRefused('The run has no valid seed and other candidate to compare. Name two candidates.');
    const found = validById(state, id);
    if (!found || !validById(state, found.sameAs ?? id))
      throw new RunRefused(`Candidate ${id} has no valid result, so it can't be compared.`);
    return found.sameAs ?? id;
  }) as [number, number];
  refuseIf(candidate === comparedWith && 'A confirmation needs two candidates that are measured apart.');
  const { pairs = state.settings.confirmationPairs || USUAL_PAIRS } = asked;
  const fits = Number.isInteger(pairs) && pairs >= FEWEST_PAIRS && pairs <= MOST_PAIRS;
  refuseIf(!fits && `A confirmation takes from ${FEWEST_PAIRS} to 1,000 pairs of measurements.`);
  refuseIf(
    2 * pairs > roomInBudget(state) &&
      `This takes ${counted(2 * pairs, 'evaluation')}. Raise the budget from ${state.settings.budget} to at least ${state.reservedEvaluations + 2 * pairs}.`,
  );
  return { candidate, comparedWith, pairs };
}
