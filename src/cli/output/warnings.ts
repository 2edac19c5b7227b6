import { describeEarlyFailures, describeSetup } from '../../analysis/warnings';
import { uncomparedChange } from '../../run/setup/state';
import type { Run } from '../../searches/run';
import { say } from './terminal';

/** Warns as soon as the set-up is found to differ, and once if the run begins with one failure after another. */
export function reportWarnings(run: Run): void {
  const { state } = run;
  run.on('setup-recorded', ({ seq }) => {
    if (uncomparedChange(state)?.to === seq) say(`warning: ${describeSetup(state)}`);
  });
  const stopListening = run.on('*', ({ type }) => {
    const warning =
      (type === 'evaluation-finished' || type === 'generation-finished') && describeEarlyFailures(state);
    if (!warning) return;
    say(`warning: ${warning}`);
    stopListening();
  });
}
