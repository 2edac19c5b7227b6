import { counted } from '../../base/wording';
import { tooManyCandidates } from '../../run/limits/budget';
import { generationsFinished, targetReached } from '../../run/limits/goals';
import { RunStop } from '../../run/limits/stop';
import { iterationCost, lackOfRoom } from './budget';
import { idsOf, isPerfect, promptById, resultOn, SEED, type Evolution, type PromptRun } from './state/state';

/** Reflections in a row that may give nothing to score. They cost no metric call, so no budget would end them. */
const MOST_IDLE = 8;

/** The seed's own text may cause an error on every row, so this many reflections get to try mending it. */
const TRIES_TO_MEND = 3;

/** The stop that keeps another iteration from beginning, or null. Only a lack of room stops the user's edits. */
export function whyStop(run: PromptRun): RunStop | null {
  const { state, evolution } = run;
  const { problem, edits } = evolution;
  const stop = tooManyCandidates(state) ?? onlyErrors(evolution);
  if (edits.length > 0) return stop ?? lackOfRoom(run, problem.dataset.validation.length);
  return (
    stop ??
    promptGoalReached(run) ??
    nothingToLearn(evolution) ??
    lackOfRoom(run, iterationCost(problem, state.settings))
  );
}

function onlyErrors(evolution: Evolution): RunStop | null {
  const { problem, best, edits, draws, results } = evolution;
  const cause = resultOn(evolution, SEED, idsOf(problem, 'validation')[0] ?? '')?.error?.message ?? '';
  if (best === null)
    return new RunStop('evaluator', `The seed has an error on every validation row: ${cause}`);
  if (edits.length > 0 || draws < TRIES_TO_MEND) return null;
  for (const { error } of results.values()) if (!error) return null;
  const tries = counted(TRIES_TO_MEND, 'reflection');
  return new RunStop('evaluator', `Every row so far has had an error, also after ${tries}: ${cause}`);
}

export function promptGoalReached(run: PromptRun): RunStop | null {
  return targetReached(run.state) ?? generationsFinished(run.state, 'iteration') ?? patienceSpent(run);
}

function patienceSpent({ state, evolution: { iterations, best } }: PromptRun): RunStop | null {
  const since = iterations.length - 1 - iterations.findLastIndex(({ validates }) => validates === best);
  if (since < (state.settings.patience ?? Infinity)) return null;
  return new RunStop('patience', `The best score has not improved in ${counted(since, 'iteration')}.`);
}

function nothingToLearn(evolution: Evolution): RunStop | null {
  const { problem, best, leaders, unvalidated, idle } = evolution;
  const who = best === SEED ? 'The seed' : `Candidate ${best}`;
  const perfectOn = (rows: string): RunStop => new RunStop('converged', `${who} is perfect on every ${rows}`);
  const results = idsOf(problem, 'validation').map((row) => resultOn(evolution, best ?? SEED, row));
  if (results.every((result) => isPerfect(evolution, result)))
    return perfectOn('validation row, so nothing can beat it. Harder rows would show more.');
  const parents = unvalidated === null ? leaders.map(({ id }) => id) : [unvalidated];
  if (parents.every((id) => isPerfectInTraining(evolution, id)))
    return perfectOn('training row, so there is no mistake to learn from. Add harder training rows.');

  if (idle < MOST_IDLE) return null;
  const last = evolution.iterations.findLast(({ skip }) => skip?.reason !== 'perfect');
  const refused = last?.child && promptById(evolution, last.child).standing === 'refused';
  const idled = `${counted(idle, 'reflection')} in a row gave nothing new to score.`;
  return last?.skip?.reason === 'failed' || refused
    ? new RunStop(
        'stalled',
        `${idled} ${last.skip?.message ?? 'The last text was refused.'} Read them, then try a note or another model.`,
      )
    : new RunStop('converged', `${idled} A note or another model may take it further.`);
}

export function isPerfectInTraining(evolution: Evolution, id: number): boolean {
  const { perfectRows, problem, perfect } = evolution;
  return (
    perfect !== null && perfectRows.get(promptById(evolution, id).owner) === problem.dataset.train.length
  );
}
