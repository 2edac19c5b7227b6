import { counted } from '../../base/wording';
import { evaluateRequeued } from '../../engine/evaluate';
import { pacingFor, type Pacing } from '../../engine/pacing';
import { budgetSpent, tooManyCandidates } from '../../run/limits/budget';
import { RunStop } from '../../run/limits/stop';
import { pendingIn } from '../../run/state/candidates';
import { lastRound, nextProposal, type Generation, type Round } from '../../run/state/generations';
import { admitProposals } from './admit';
import type { LoopContext, ParetoContext } from './context';
import { isSpaceUsedUp } from './exhaustion';
import { writeInsights, writeProvisionalInsights } from './insights';
import { lackOf, proposeAdded, proposeRound, proposeSeeds } from './propose';
import { proposerFor } from './proposers/table';
import { awaitingApproval } from './state/guidance';
import { guidanceOf } from './state/state';
import { endOfSearch, goalReached } from './stops';

/**
 * The Pareto loop. Each pass takes the one step that the state calls for, so it can begin anywhere in a
 * log. It ends by throwing a RunStop.
 */
export async function paretoLoop(context: ParetoContext): Promise<never> {
  const proposer = await proposerFor(context);
  await context.evaluator.start?.(context.signal);
  await evaluateRequeued(context);
  const pacing = pacingFor(context);
  try {
    return await loop({ ...context, proposer }, pacing);
  } finally {
    await pacing.close();
  }
}

async function loop(context: LoopContext, pacing: Pacing): Promise<never> {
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
    } else if (guidanceOf(state).added.length > 0) {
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
      if (guidanceOf(state).stepping)
        await stopIf(
          context,
          pacing,
          () => new RunStop('stepped', `Paused after generation ${generation.index}.`),
        );
    }
  }
}

/** Once the budget has cut a round short, any more room goes to the user's own candidates first. */
function yieldsToUser({ state }: LoopContext, { kind, admitted }: Round): boolean {
  return guidanceOf(state).added.length > 0 && kind !== 'user' && admitted > 0;
}

/** What the user has approved is measured before they are asked about any more. */
async function measureApproved({ state }: LoopContext, pacing: Pacing): Promise<void> {
  const waiting = awaitingApproval(state);
  await pacing.measure(pendingIn(state).filter((candidate) => !waiting.includes(candidate)));
  if (waiting.length === 0) return;
  await pacing.finish();
  throw new RunStop('approval', `Waiting for your approval of ${counted(waiting.length, 'candidate')}.`);
}

/** Proposals for which the budget had no room keep their round open, and are admitted if it is raised. */
async function closeRound(context: LoopContext, pacing: Pacing): Promise<void> {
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
async function needsRepair(context: LoopContext, { index, rounds }: Generation): Promise<boolean> {
  const { state } = context;
  const short = index > 0 && lackOf(state, rounds) > 0;
  return short && roundsRemain(context, rounds) && !(await isSpaceUsedUp(context));
}

/** A proposer that sets its own pace gets as many tries as the repair rounds would give a model. */
function roundsRemain({ proposer, state }: LoopContext, rounds: readonly Round[]): boolean {
  const { repairRounds, batchSize, population } = state.settings;
  if (proposer.pace === 'calls') return rounds.length <= repairRounds;
  const tries = rounds.reduce((sum, { proposals }) => sum + Math.max(1, proposals.length), 0);
  return tries < (repairRounds + 1) * Math.max(batchSize, population);
}

/** The results that are still to come may change the reason, or take it away, so it is asked for again after them. */
async function stopIf(
  context: LoopContext,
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

async function stopIfSpent(context: LoopContext, pacing: Pacing): Promise<void> {
  const { state } = context;
  const full = tooManyCandidates(state);
  if (full) throw full;
  await stopIf(context, pacing, () => goalReached(state) ?? budgetSpent(state));
}
