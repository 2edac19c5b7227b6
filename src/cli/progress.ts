import { counted, shorten } from '../problem/wording';
import { candidatesIn, duplicatesIn, isFailed, isValid } from '../run/state';
import { CALL_PURPOSES, RETRY_CAUSES } from '../run/wording';
import type { Run } from '../search/run';
import { say } from './terminal';

/** One line for each generation and call, and for whatever goes wrong on the way. */
export function reportProgress(run: Run): void {
  const { state } = run;
  run.on('run-started', () =>
    say(`${state.problem.name}: ${state.settings.proposer} proposer, seed ${state.settings.seed}`),
  );
  run.on('call-started', ({ model, kind }) => say(`  asking ${model} for ${CALL_PURPOSES[kind]}`));
  run.on('call-retried', ({ reason, detail, attempt, maxRetries, delayMs, offline }) => {
    const wait = offline
      ? 'this machine is offline or has slept, so the call waits until it is back'
      : `retry ${attempt} of ${maxRetries} in ${(delayMs / 1000).toFixed(1)} s`;
    say(`  ${RETRY_CAUSES[reason]} (${shorten(detail, 200)}); ${wait}`);
  });
  run.on('call-failed', ({ message }) => say(`  the call failed: ${message}`));
  run.on('round-proposed', ({ unreadable }) => {
    if (unreadable) say(`  ${unreadable}`);
  });
  run.on('generation-finished', ({ generation }) => {
    const rounds = state.generations.at(-1)?.rounds ?? [];
    const candidates = candidatesIn(state, rounds);
    const duplicates = duplicatesIn(rounds);
    const { budget } = state.settings;
    const counts = `${candidates.filter(isValid).length} valid, ${candidates.filter(isFailed).length} failed, ${counted(duplicates, 'duplicate')}`;
    const spent =
      budget === null
        ? counted(state.evaluations, 'evaluation')
        : `${state.evaluations} of ${budget} evaluations`;
    say(`generation ${generation}: ${counts}; front of ${state.front.length}; ${spent}`);
  });
}
