import { evaluateRequeued } from '../../engine/evaluate';
import { pacingFor } from '../../engine/pacing';
import { startEvaluator } from '../../engine/setup';
import { seedsOf } from '../../problem/space';
import { RunStop } from '../../run/limits/stop';
import { pendingIn } from '../../run/state/candidates';
import { lastRound, nextProposal, type Generation } from '../../run/state/generations';
import type { RunState } from '../../run/state/state';
import { admitProposals } from './admit';
import type { LoopContext, ParetoContext } from './context';
import { writeInsights } from './insights';
import { completeRemeasurements, heldBack } from './noise/confirm';
import { noiseStepFor } from './noise/review';
import { needsRepair, proposeAdded, proposeRound, proposeSeeds } from './propose';
import { proposerFor } from './proposers/table';
import { compareSetups, setupStepFor } from './setup/compare';
import { describeApproval } from './state/fold-stop';
import { awaitingApproval } from './state/guidance';
import { guidanceOf } from './state/state';
import { endOfSearch, stopIf, stopIfSpent } from './stops';

/**
 * The Pareto search. The seeds are measured first. Then each generation is made in rounds: the proposer gives
 * candidates, they are admitted and measured, and insights are computed. A model writes its own as it proposes.
 * Repair rounds follow while the generation lacks valid candidates. If the set-up has changed, the front is measured
 * again first. Between rounds the loop looks for noise, and a noisy run confirms its gain before it stops.
 *
 * Each pass does the one thing that the state calls for, so the loop can begin anywhere in a log. It ends by
 * throwing a `RunStop`.
 */
export async function paretoLoop(given: ParetoContext): Promise<never> {
  const { state, signal } = given;
  const proposer = await proposerFor(given);
  await startEvaluator(given);
  await evaluateRequeued(given);
  await compareSetups(given);
  await completeRemeasurements(given);
  const context = { ...given, proposer, pacing: pacingFor(given) };
  try {
    await measureInterrupted(context);
    for (;;) {
      signal.throwIfAborted();
      const generation = state.generations.at(-1);
      const round = lastRound(state);
      const setupStep = setupStepFor(context, heldBack);
      const noiseStep = noiseStepFor(context);

      if (round ? round.kind === 'import' : seedsOf(state.problem).length > 0) await proposeSeeds(context);
      else if (setupStep) await setupStep();
      else if (round && !round.closed) await completeRound(context);
      else if (noiseStep) await noiseStep();
      else if (guidanceOf(state).added.length > 0) await proposeAdded(context);
      else if (!generation || generation.finished)
        await beginGeneration(context, (generation?.index ?? 0) + 1);
      else if (await needsRepair(context, generation)) await beginRepairRound(context, generation);
      else await finishGeneration(context, generation);
    }
  } finally {
    await context.pacing.close();
  }
}

/** An asynchronous run closes a round before its results are in, so an interruption can leave such results missing. */
async function measureInterrupted({ state, pacing }: LoopContext): Promise<void> {
  const last = lastRound(state);
  await pacing.measure(pendingIn(state).filter(({ id }) => !last || last.closed || id < last.firstCandidate));
}

async function beginGeneration(context: LoopContext, index: number): Promise<void> {
  const room = await context.pacing.room();
  await stopIf(context, () => endOfSearch(context));
  await stopIfSpent(context);
  await proposeRound(context, index, 0, room);
}

async function beginRepairRound(context: LoopContext, { index, rounds }: Generation): Promise<void> {
  const room = await context.pacing.room();
  await stopIfSpent(context);
  await proposeRound(context, index, rounds.length, room);
}

/** Admits and measures the open round's proposals, and closes the round by writing its insights. */
async function completeRound(context: LoopContext): Promise<void> {
  const { state } = context;
  if (hasProposalsToAdmit(state)) await admitProposals(context);
  await measureApproved(context);

  // Proposals for which the budget had no room keep the round open, so that they are admitted if it is raised.
  if (hasProposalsToAdmit(state)) return stopIfSpent(context);
  const generation = state.generations.at(-1);
  const endsGeneration = generation?.finished === false && !(await needsRepair(context, generation));
  await writeInsights(context, { endsGeneration, provisional: false });
}

/**
 * Whether the open round has proposals left. A round that was cut short gives up the rest of its proposals once
 * the user adds configs, so that a raised budget is spent on the user's configs first.
 */
function hasProposalsToAdmit(state: RunState): boolean {
  const round = lastRound(state);
  if (!round || !nextProposal(round)) return false;
  return guidanceOf(state).added.length === 0 || round.kind === 'user' || round.admitted === 0;
}

/** Measures the candidates that need no approval or have it, and then pauses the run if others wait for it. */
async function measureApproved({ state, pacing }: LoopContext): Promise<void> {
  for (;;) {
    const waiting = awaitingApproval(state);
    await pacing.measure(pendingIn(state).filter((candidate) => !waiting.includes(candidate)));
    if (waiting.length === 0) return;
    await pacing.finish();
    // The user may have given the approval while the others were measured.
    if (awaitingApproval(state).length === waiting.length)
      throw new RunStop('approval', describeApproval(waiting.length));
  }
}

async function finishGeneration(context: LoopContext, { index }: Generation): Promise<void> {
  await context.record({ type: 'generation-finished', generation: index });
  if (guidanceOf(context.state).stepping)
    await stopIf(context, () => new RunStop('stepped', `Paused after generation ${index}.`));
}
