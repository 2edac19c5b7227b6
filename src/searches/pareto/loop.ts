import { LIMITS } from '../../base/limits';
import { counted } from '../../base/wording';
import type { Context } from '../../engine/context';
import { pacingFor, type Pacing } from '../../engine/pacing';
import { budgetSpent } from '../../run/limits/ceilings';
import { goalReached } from '../../run/limits/goals';
import { RunStop } from '../../run/limits/stop';
import { pendingIn } from '../../run/state/candidates';
import { lastRound, nextProposal, type Generation, type Round } from '../../run/state/generations';
import { admitProposals } from './admit';
import { isSpaceUsedUp } from './exhaustion';
import { writeInsights, writeProvisionalInsights } from './insights';
import { lackOf, proposeAdded, proposeRound, proposeSeeds } from './propose';
import { awaitingApproval } from './state/guidance';

/**
 * The Pareto loop. Each pass takes the one step that the state calls for, so it can begin anywhere in a
 * log. It ends by throwing a RunStop.
 */
export async function search(context: Context): Promise<never> {
  const pacing = pacingFor(context);
  try {
    return await loop(context, pacing);
  } finally {
    await pacing.close();
  }
}

async function loop(context: Context, pacing: Pacing): Promise<never> {
  const { state, signal, record } = context;
  // Only an asynchronous run can have been cut off with results missing from rounds that are closed.
  const last = lastRound(state);
  await pacing.measure(pendingIn(state).filter(({ id }) => !last || last.closed || id < last.firstCandidate));
  for (;;) {
    signal.throwIfAborted();
    const generation = state.generations.at(-1);
    const round = generation?.rounds.at(-1);

    if (round ? round.kind === 'import' : state.problem.seeds.length > 0) {
      await proposeSeeds(context, round ? round.index + 1 : 0);
    } else if (round && !round.closed) {
      if (!yieldsToUser(context, round)) await admitProposals(context);
      await measureApproved(context, pacing);
      await closeRound(context, pacing);
    } else if (state.guidance.added.length > 0) {
      await proposeAdded(context);
    } else if (!generation || generation.finished) {
      const next = (generation?.index ?? 0) + 1;
      const room = await pacing.room();
      await stopIf(context, pacing, () => endOfSearch(context, next));
      await stopIfSpent(context, pacing);
      await proposeRound(context, next, 0, room);
    } else if (await needsRepair(context, generation)) {
      const room = await pacing.room();
      await stopIfSpent(context, pacing);
      await proposeRound(context, generation.index, generation.rounds.length, room);
    } else {
      await record({ type: 'generation-finished', generation: generation.index });
      if (state.guidance.stepping)
        await stopIf(
          context,
          pacing,
          () => new RunStop('stepped', `Paused after generation ${generation.index}.`),
        );
    }
  }
}

/** Once the budget has cut a round short, any more room goes to the user's own candidates first. */
function yieldsToUser({ state }: Context, { kind, admitted }: Round): boolean {
  return state.guidance.added.length > 0 && kind !== 'user' && admitted > 0;
}

/** What the user has approved is measured before they are asked about any more. */
async function measureApproved({ state }: Context, pacing: Pacing): Promise<void> {
  const waiting = awaitingApproval(state);
  await pacing.measure(pendingIn(state).filter((candidate) => !waiting.includes(candidate)));
  if (waiting.length === 0) return;
  await pacing.finish();
  throw new RunStop('approval', `Waiting for your approval of ${counted(waiting.length, 'candidate')}.`);
}

/** Proposals for which the budget had no room keep their round open, and are admitted if it is raised. */
async function closeRound(context: Context, pacing: Pacing): Promise<void> {
  const generation = context.state.generations.at(-1);
  const round = generation?.rounds.at(-1);
  if (!generation || !round) return;
  if (nextProposal(round) && !yieldsToUser(context, round)) await stopIfSpent(context, pacing);
  else
    await writeInsights(context, round, {
      endsGeneration: !generation.finished && !(await needsRepair(context, generation)),
    });
}

/** Whether the generation is short of valid candidates, and may still ask for more. */
async function needsRepair(context: Context, { index, rounds }: Generation): Promise<boolean> {
  const { state } = context;
  const short = index > 0 && lackOf(state, rounds) > 0;
  return short && roundsRemain(context, rounds) && !(await isSpaceUsedUp(context));
}

/** A proposer that sets its own pace gets as many tries as the repair rounds would give a model. */
function roundsRemain({ proposer, state }: Context, rounds: readonly Round[]): boolean {
  const { repairRounds, batchSize, population } = state.settings;
  if (proposer.pace === 'calls') return rounds.length <= repairRounds;
  const tries = rounds.reduce((sum, { proposals }) => sum + Math.max(1, proposals.length), 0);
  return tries < (repairRounds + 1) * Math.max(batchSize, population);
}

async function endOfSearch(context: Context, next: number): Promise<RunStop | null> {
  const { settings, idleGenerations, candidates, guidance } = context.state;
  const goal = goalReached(context.state);
  if (goal) return goal;
  if (await isSpaceUsedUp(context)) {
    if (Object.keys(guidance.narrowings).length > 0)
      return new RunStop(
        'stalled',
        'Every config within the narrowed parameters has been tried. Widen them to go on.',
      );
    const message =
      candidates.length > 0 ? 'Every possible config has been tried.' : 'No config keeps the constraints.';
    return new RunStop('exhausted', `The space is used up. ${message}`);
  }
  if (settings.generations !== null && next > settings.generations)
    return new RunStop('generations', `Finished ${counted(settings.generations, 'generation')}.`);
  // Free failures and duplicates never spend the budget, so without this a run could go on for ever.
  if (idleGenerations < (settings.generations === null ? 2 : 5)) return null;
  return new RunStop(
    'stalled',
    `${counted(idleGenerations, 'generation')} in a row gave nothing new to measure. Read the failures, then loosen the constraints or try another proposer or model.`,
  );
}

/** The results that are still to come may change the reason, or take it away, so it is asked for again after them. */
async function stopIf(
  context: Context,
  pacing: Pacing,
  reason: () => Promise<RunStop | null> | RunStop | null,
): Promise<void> {
  if (!(await reason())) return;
  await pacing.finish();
  const stop = await reason();
  if (!stop) return;
  await writeProvisionalInsights(context);
  throw stop;
}

async function stopIfSpent(context: Context, pacing: Pacing): Promise<void> {
  const { state } = context;
  if (state.candidates.length >= LIMITS.candidates)
    throw new RunStop(
      'candidates',
      `The run has reached the limit of ${counted(LIMITS.candidates, 'candidate')}.`,
    );
  await stopIf(context, pacing, () => goalReached(state) ?? budgetSpent(state));
}
