import { describeUnreported } from '../../analysis/requirements';
import { counted, rounded, shorten } from '../../base/wording';
import { isAsync } from '../../engine/pacing';
import { RETRY_CAUSES, type Retry } from '../../models/call';
import { CHAT } from '../../models/connection';
import { hasCode } from '../../problem/code/files';
import { isFailed, isValid } from '../../run/candidate';
import { briefCauseOf, mainLineOf } from '../../run/causes';
import { candidateById } from '../../run/state/candidates';
import type { RunState } from '../../run/state/state';
import { callKindOf } from '../../searches/calls';
import type { Run } from '../../searches/run';
import { fullBatch } from '../../searches/pareto/proposers/model/batch';
import { searchFor } from '../../searches/table';
import { say } from './terminal';

const SLOW_MS = 1000;

function reportRetry({ reason, detail, attempt, maxRetries, delayMs, offline }: Retry): void {
  const wait = offline
    ? 'this machine is offline or has slept, so the call waits until it is back'
    : `retry ${attempt} of ${maxRetries} in ${(delayMs / 1000).toFixed(1)} s`;
  say(`  ${RETRY_CAUSES[reason]} (${shorten(detail, 200)}); ${wait}`);
}

/** One line for each generation, call and slow evaluation, and for whatever goes wrong on the way. */
export function reportProgress(run: Run): void {
  const { state } = run;
  run.on('run-started', () =>
    say(`${state.problem.name}: ${state.settings.proposer} proposer, random seed ${state.settings.seed}`),
  );
  // A person who has pasted an edit wants to know how it did, however quickly it was measured.
  const isPastedCode = state.settings.chat && hasCode(state.problem.parameters);
  run.on('candidate-admitted', ({ candidate: id }) => {
    const candidate = candidateById(state, id);
    if (isPastedCode && candidate && isFailed(candidate))
      say(`  candidate ${id}: refused: ${shorten(briefCauseOf(candidate), 160)}`);
  });
  run.on('evaluation-finished', ({ candidate, outcome, durationMs }) => {
    if (durationMs < SLOW_MS && !isPastedCode && !(outcome.worker && outcome.status === 'failed')) return;
    const result =
      outcome.status === 'valid'
        ? Object.entries(outcome.objectives)
            .map(([name, value]) => `${name} ${rounded(value)}`)
            .join(', ')
        : outcome.status === 'stopped'
          ? `stopped after step ${outcome.step} of ${state.problem.steps}`
          : `failed: ${shorten(mainLineOf(outcome.failure.message), 160)}`;
    const { worker } = outcome;
    say(
      `  candidate ${candidate}, ${((worker?.durationMs ?? durationMs) / 1000).toFixed(1)} s${worker ? ` on ${worker.name}` : ''}: ${result}`,
    );
  });
  let hasCheckedNames = false;
  run.on('evaluation-finished', () => {
    if (hasCheckedNames || !state.problem.requirements || !state.candidates.some(isValid)) return;
    hasCheckedNames = true;
    const notice = describeUnreported(state);
    if (notice) say(`warning: ${notice}`);
  });
  run.on('call-started', (call) => {
    const { purpose, partOfEvaluation } = callKindOf(state.problem, call);
    if (partOfEvaluation || call.provider === CHAT) return;
    const earlier = state.calls.findLast(({ id, key }) => id < call.call && key === call.key);
    const again = earlier?.reply?.cutOff
      ? ` again, with room for ${counted(call.reserved.outputTokens, 'token')}, since its reply was cut off`
      : '';
    say(`  asking ${call.model} for ${purpose}${again}`);
  });
  run.on('call-retried', reportRetry);
  run.on('evaluation-retried', reportRetry);
  run.on('call-failed', ({ message }) => say(`  the call failed: ${message}`));
  run.on('*', (event) => {
    const search = searchFor(state.problem);
    const line = search.describeProgress(state, event);
    if (event.type === 'generation-finished')
      say(
        `${search.words.generation} ${event.generation}: ${line}; ${spentBy(state, search.words.evaluation)}`,
      );
    else if (line) say(`  ${line}`);
  });
}

/** Says how to keep a queue's workers busy, since a run waits for each round and the rounds may be small. */
export function hintAtIdleWorkers(state: RunState): void {
  const { proposer, minBatch, population } = state.settings;
  if (isAsync(state) || !searchFor(state.problem).usesProposers || minBatch > 1) return;
  let [size, flag] = ['as few as one candidate', '--min-batch'];
  if (proposer === 'random') [size, flag] = [`at most ${population} candidates`, '--population'];
  if (proposer === 'model')
    [size, flag] = [`at most ${fullBatch(state.settings)} candidates`, '--batch-size'];
  say(`hint: a round has ${size}. To keep more workers busy, add --async or raise ${flag}.`);
}

function spentBy({ evaluations, settings: { budget } }: RunState, noun: string): string {
  return budget === null ? counted(evaluations, noun) : `${evaluations} of ${budget} ${noun}s`;
}
