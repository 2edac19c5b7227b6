import { counted, rounded, shorten } from '../../base/wording';
import type { Run } from '../../engine/run';
import { isForRow, type Retry } from '../../models/call';
import { isFailed, isValid } from '../../run/candidate';
import { isAsync } from '../../run/settings/settings';
import { candidatesIn, duplicatesIn } from '../../run/state/generations';
import type { RunState } from '../../run/state/state';
import { CALL_PURPOSES, RETRY_CAUSES } from '../../run/wording';
import { describeIteration, ERROR_SOURCES } from '../../searches/prompt/wording';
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
    say(`${state.problem.name}: ${state.settings.proposer} proposer, seed ${state.settings.seed}`),
  );
  run.on('evaluation-finished', ({ candidate, outcome, durationMs }) => {
    if (durationMs < SLOW_MS && !(outcome.worker && outcome.status === 'failed')) return;
    const result =
      outcome.status === 'valid'
        ? Object.entries(outcome.objectives)
            .map(([name, value]) => `${name} ${rounded(value)}`)
            .join(', ')
        : `failed: ${shorten(outcome.failure.message.split('\n').at(-1) ?? '', 160)}`;
    const { worker } = outcome;
    say(
      `  candidate ${candidate}, ${((worker?.durationMs ?? durationMs) / 1000).toFixed(1)} s${worker ? ` on ${worker.name}` : ''}: ${result}`,
    );
  });
  run.on('call-started', ({ model, kind }) => {
    if (!isForRow(kind)) say(`  asking ${model} for ${CALL_PURPOSES[kind]}`);
  });
  run.on('validation-began', ({ candidate }) => say(`  validating candidate ${candidate}`));
  run.on('row-scored', ({ candidate, row, result: { error } }) => {
    if (error)
      say(
        `  candidate ${candidate}, row ${row}: ${ERROR_SOURCES[error.source]} failed: ${shorten(error.message, 160)}`,
      );
  });
  run.on('call-retried', reportRetry);
  run.on('evaluation-retried', reportRetry);
  run.on('call-failed', ({ message }) => say(`  the call failed: ${message}`));
  run.on('round-proposed', ({ unreadable }) => {
    if (unreadable) say(`  ${unreadable}`);
  });
  run.on('generation-finished', ({ generation }) => {
    const { evolution } = state;
    const iteration = evolution?.iterations[generation];
    if (evolution && iteration) {
      say(
        `iteration ${generation}: ${describeIteration(evolution, iteration)}; ${spentBy(state, 'metric call')}`,
      );
      return;
    }
    const rounds = state.generations.at(-1)?.rounds ?? [];
    const candidates = candidatesIn(state, rounds);
    const duplicates = duplicatesIn(rounds);

    const counts = `${candidates.filter(isValid).length} valid, ${candidates.filter(isFailed).length} failed, ${counted(duplicates, 'duplicate')}`;

    say(
      `generation ${generation}: ${counts}; front of ${state.front.length}; ${spentBy(state, 'evaluation')}`,
    );
  });
}

/** A run goes in rounds wherever it is measured, and those of the surrogate are small. */
export function hintAtIdleWorkers(state: RunState): void {
  const { proposer, minBatch, population, batchSize } = state.settings;
  if (isAsync(state) || state.evolution || minBatch !== undefined) return;
  const size =
    proposer === 'random'
      ? `at most ${population} candidates`
      : proposer === 'model'
        ? `at most ${batchSize} candidates`
        : 'as few as one candidate';
  const flag = proposer === 'random' ? '--population' : proposer === 'model' ? '--batch-size' : '--min-batch';
  say(`hint: a round has ${size}. To keep more workers busy, add --async or raise ${flag}.`);
}

function spentBy({ evaluations, settings: { budget } }: RunState, noun: string): string {
  return budget === null ? counted(evaluations, noun) : `${evaluations} of ${budget} ${noun}s`;
}
