import { counted } from '../../base/wording';
import { tooManyCandidates } from '../../run/limits/budget';
import { targetReached } from '../../run/limits/goals';
import { RunStop } from '../../run/limits/stop';
import { iterationCost } from './budget';
import { lackOfRoom } from './ceilings';
import type { PromptRun } from './context';
import { idsOf, isPerfect, promptById, resultOn, SEED, type Evolution } from './state/state';

/** Reflections in a row that may give nothing to score. They cost no metric call, so no budget would end them. */
const MOST_IDLE = 8;

/** Why no further iteration begins, or null. */
export function whyStop(run: PromptRun): RunStop | null {
  const { state, evolution } = run;
  const { problem, edits } = evolution;
  const full = tooManyCandidates(state);
  if (full) return full;
  if (evolution.best === null)
    return new RunStop(
      'evaluator',
      `The seed has an error on every validation row: ${firstError(evolution)}`,
    );
  if (edits.length === 0 && isBroken(evolution)) {
    return new RunStop(
      'evaluator',
      `Every row so far has had an error, also after ${counted(TRIES_TO_MEND, 'reflection')}: ${firstError(evolution)}`,
    );
  }
  if (edits.length > 0) return lackOfRoom(run, problem.dataset.validation.length);
  return (
    promptGoalReached(run) ??
    nothingToLearn(evolution) ??
    lackOfRoom(run, iterationCost(problem, state.settings))
  );
}

/** A seed may fail on every row by its own fault, so reflections get a few tries at mending it. */
const TRIES_TO_MEND = 3;

function isBroken({ draws, results }: Evolution): boolean {
  if (draws < TRIES_TO_MEND) return false;
  for (const { error } of results.values()) if (!error) return false;
  return true;
}

export function promptGoalReached({ state, evolution }: PromptRun): RunStop | null {
  const { generations, patience } = state.settings;
  const { iterations, best } = evolution;
  const target = targetReached(state);
  if (target) return target;
  if (generations !== null && iterations.length > generations)
    return new RunStop('generations', `Finished ${counted(generations, 'iteration')}.`);
  const since = iterations.length - 1 - iterations.findLastIndex(({ validates }) => validates === best);
  return patience !== null && since >= patience
    ? new RunStop('patience', `The best score has not improved in ${counted(since, 'iteration')}.`)
    : null;
}

function nothingToLearn(evolution: Evolution): RunStop | null {
  const { problem, best, leaders, tip, idle } = evolution;
  const who = best === SEED ? 'The seed' : `Candidate ${best}`;
  if (
    idsOf(problem, 'validation').every((row) => isPerfect(evolution, resultOn(evolution, best ?? SEED, row)))
  ) {
    return new RunStop(
      'converged',
      `${who} is perfect on every validation row, so nothing can beat it. Harder rows would show more.`,
    );
  }
  if ((tip === null ? leaders.map(({ id }) => id) : [tip]).every((id) => hasMastered(evolution, id))) {
    return new RunStop(
      'converged',
      `${who} is perfect on every training row, so there is no mistake to learn from. Add harder training rows.`,
    );
  }
  if (idle < MOST_IDLE) return null;
  const last = evolution.iterations.findLast(({ skip }) => skip?.reason !== 'perfect');
  const refused = last?.child && promptById(evolution, last.child).standing === 'refused';
  const idled = `${counted(idle, 'reflection')} in a row gave nothing new to score.`;
  return last?.skip?.reason === 'failed' || refused
    ? new RunStop(
        'stalled',
        `${idled} ${last.skip?.message ?? 'The last text was refused.'} Read them, then try a note, another model or a higher output cap.`,
      )
    : new RunStop('converged', `${idled} A note or another model may take it further.`);
}

export function hasMastered(evolution: Evolution, id: number): boolean {
  const { mastered, problem, perfect } = evolution;
  return perfect !== null && mastered.get(promptById(evolution, id).owner) === problem.dataset.train.length;
}

function firstError(evolution: Evolution): string {
  return resultOn(evolution, SEED, idsOf(evolution.problem, 'validation')[0] ?? '')?.error?.message ?? '';
}
