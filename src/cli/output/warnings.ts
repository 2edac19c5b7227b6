import { describeEarlyFailures, describeSetup } from '../../analysis/warnings';
import type { CommandOptions } from '../../evaluators/command/node/evaluator';
import { factsOf } from '../../problem/evaluators/kinds';
import { changedParts, describeParts } from '../../run/setup/fingerprint';
import { uncomparedChange } from '../../run/setup/state';
import type { RunState } from '../../run/state/state';
import type { Run } from '../../searches/run';
import { openOnMachine } from '../evaluators';
import { isTrusted } from '../trust';
import { searchFor } from '../../searches/table';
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

/** For a run that has ended and measures nothing more. A directory that can't be read is then no reason to stop. */
export async function warnIfSetupDiffers(
  { problem, fingerprint }: RunState,
  options: CommandOptions,
): Promise<void> {
  // Such a run also has its models in its fingerprint, which an ended run is not given.
  if (searchFor(problem).usesTaskModel) return;
  if (!fingerprint || !factsOf(problem.evaluator).needsMachine || !isTrusted(problem)) return;
  const { evaluator, close } = openOnMachine(problem, options);
  const now = await evaluator
    .fingerprint(new AbortController().signal)
    .catch(() => null)
    .finally(close);
  const parts = now ? changedParts(fingerprint, now) : [];
  if (parts.length > 0)
    say(
      `warning: The set-up has changed. ${describeParts(parts)} The results are those of the earlier set-up, until the run goes on.`,
    );
}
