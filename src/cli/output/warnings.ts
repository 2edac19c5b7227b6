import { describeMissingReports, FEWEST_CURVES } from '../../analysis/steps';
import { describeDropped, describeEarlyFailures, describeSetup } from '../../analysis/warnings';
import { uncomparedChange } from '../../run/setup/state';
import type { Run } from '../../searches/run';
import { say } from './terminal';

/** Warns as soon as the set-up is found to differ, once if a model drops a setting, and once if the run begins with one failure after another. */
export function reportWarnings(run: Run): void {
  const { state } = run;
  run.on('setup-recorded', ({ seq }) => {
    if (uncomparedChange(state)?.to === seq) say(`warning: ${describeSetup(state)}`);
  });
  const said = new Set<string>();
  run.on('call-finished', ({ call: id }) => {
    const call = state.calls[id - 1];
    const warning = call && describeDropped(call);
    if (!warning || said.has(warning)) return;
    said.add(warning);
    say(`warning: ${warning}`);
  });
  let finished = 0;
  const stopChecking = run.on('evaluation-finished', ({ candidate }) => {
    if (state.candidates[candidate - 1]?.status !== 'valid') return;
    const warning = describeMissingReports(state);
    if (warning) say(`warning: ${warning}`);
    if (warning || ++finished >= FEWEST_CURVES) stopChecking();
  });
  const stopListening = run.on('*', ({ type }) => {
    const warning =
      (type === 'evaluation-finished' || type === 'generation-finished') && describeEarlyFailures(state);
    if (!warning) return;
    say(`warning: ${warning}`);
    stopListening();
  });
}
