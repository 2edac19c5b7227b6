import { LIMITS } from '../problem/limits';
import { counted } from '../problem/wording';
import { budgetSpent } from '../run/ceilings';
import { goalReached } from '../run/goals';
import { awaitingApproval } from '../run/guidance';
import { candidatesIn, isValid, nextProposal, type Generation, type Round } from '../run/state';
import { RunStop } from '../run/stop';
import { admitProposals } from './admit';
import type { Context } from './context';
import { evaluateRound } from './evaluate';
import { isSpaceUsedUp } from './exhaustion';
import { writeInsights, writeProvisionalInsights } from './insights';
import { proposeAdded, proposeRound, proposeSeeds } from './propose';

/**
 * The Pareto loop. Each pass takes the one step that the state calls for, so it can begin anywhere in a
 * log. It ends by throwing a RunStop.
 */
export async function search(context: Context): Promise<never> {
  const { state, signal, record } = context;
  for (;;) {
    signal.throwIfAborted();
    const generation = state.generations.at(-1);
    const round = generation?.rounds.at(-1);

    if (round ? round.kind === 'import' : state.problem.seeds.length > 0) {
      await proposeSeeds(context, round ? round.index + 1 : 0);
    } else if (round && !round.closed) {
      if (!yieldsToUser(context, round)) await admitProposals(context);
      stopForApproval(context);
      await evaluateRound(context);
      await closeRound(context);
    } else if (state.guidance.added.length > 0) {
      await proposeAdded(context);
    } else if (!generation || generation.finished) {
      const next = (generation?.index ?? 0) + 1;
      await stopIfDone(context, next);
      await stopIfSpent(context);
      await proposeRound(context, next, 0);
    } else if (await needsRepair(context, generation)) {
      await stopIfSpent(context);
      await proposeRound(context, generation.index, generation.rounds.length);
    } else {
      await record({ type: 'generation-finished', generation: generation.index });
      if (state.guidance.stepping)
        throw new RunStop('stepped', `Paused after generation ${generation.index}.`);
    }
  }
}

/** Once the budget has cut a round short, any more room goes to the user's own candidates first. */
function yieldsToUser({ state }: Context, { kind, admitted }: Round): boolean {
  return state.guidance.added.length > 0 && kind !== 'user' && admitted > 0;
}

function stopForApproval({ state }: Context): void {
  const { length } = awaitingApproval(state);
  if (length > 0)
    throw new RunStop('approval', `Waiting for your approval of ${counted(length, 'candidate')}.`);
}

/** Proposals for which the budget had no room keep their round open, and are admitted if it is raised. */
async function closeRound(context: Context): Promise<void> {
  const generation = context.state.generations.at(-1);
  const round = generation?.rounds.at(-1);
  if (!generation || !round) return;
  if (nextProposal(round) && !yieldsToUser(context, round)) await stopIfSpent(context);
  else
    await writeInsights(context, round, {
      endsGeneration: !generation.finished && !(await needsRepair(context, generation)),
    });
}

/** Whether the generation is short of valid candidates, and may still ask for more. */
async function needsRepair(context: Context, { index, rounds }: Generation): Promise<boolean> {
  const { state } = context;
  const valid = candidatesIn(state, rounds).filter(isValid).length;
  const short = index > 0 && valid < state.settings.population;
  return short && roundsRemain(context, rounds) && !(await isSpaceUsedUp(context));
}

/** A proposer that sets its own pace gets as many tries as the repair rounds would give a model. */
function roundsRemain({ proposer, state }: Context, rounds: readonly Round[]): boolean {
  const { repairRounds, batchSize, population } = state.settings;
  if (proposer.pace === 'calls') return rounds.length <= repairRounds;
  const tries = rounds.reduce((sum, { proposals }) => sum + Math.max(1, proposals.length), 0);
  return tries < (repairRounds + 1) * Math.max(batchSize, population);
}

async function stopIfDone(context: Context, next: number): Promise<void> {
  const { settings, idleGenerations, candidates } = context.state;
  const goal = goalReached(context.state);
  if (goal) throw goal;
  if (await isSpaceUsedUp(context)) {
    if (Object.keys(context.state.guidance.narrowings).length > 0) {
      throw new RunStop(
        'stalled',
        'Every config within the narrowed parameters has been tried. Widen them to go on.',
      );
    }
    const message =
      candidates.length > 0 ? 'Every possible config has been tried.' : 'No config keeps the constraints.';
    throw new RunStop('exhausted', `The space is used up. ${message}`);
  }
  if (settings.generations !== null && next > settings.generations) {
    throw new RunStop('generations', `Finished ${counted(settings.generations, 'generation')}.`);
  }
  // Free failures and duplicates never spend the budget, so without this a run could go on for ever.
  if (idleGenerations >= (settings.generations === null ? 2 : 5)) {
    throw new RunStop(
      'stalled',
      `${counted(idleGenerations, 'generation')} in a row gave nothing new to measure. Read the failures, then loosen the constraints or try another proposer or model.`,
    );
  }
}

async function stopIfSpent(context: Context): Promise<void> {
  const { state } = context;
  if (state.candidates.length >= LIMITS.candidates) {
    throw new RunStop(
      'candidates',
      `The run has reached the limit of ${counted(LIMITS.candidates, 'candidate')}.`,
    );
  }
  const stop = goalReached(state) ?? budgetSpent(state);
  if (!stop) return;
  await writeProvisionalInsights(context);
  throw stop;
}
