import type { CommandOptions } from '../../evaluators/command/node/evaluator';
import { factsOf } from '../../problem/evaluators/kinds';
import type { Problem } from '../../problem/schema';
import { changedParts, describeParts, type Fingerprint } from '../../run/setup/fingerprint';
import type { RunState } from '../../run/state/state';
import { searchFor } from '../../searches/table';
import { openOnMachine } from '../evaluators';
import { say } from '../output/terminal';
import { isTrusted } from '../trust';

const UNCHECKED = "The results can't be checked against the present set-up, since";

/**
 * Compares the set-up of a run that has ended with the one on this machine, and warns if they differ. Gives the reason
 * why a gate must not go by the run's results, or null. `trusted` is true if the user vouches for the log.
 */
export async function checkEndedSetup(
  { problem, fingerprint }: RunState,
  options: CommandOptions,
  trusted = false,
): Promise<string | null> {
  const directory = factsOf(problem.evaluator).directoryOf?.(problem.evaluator);
  // Without a directory, the log holds all of the set-up.
  if (!fingerprint || directory === undefined) return null;
  if (!trusted && !isTrusted(problem))
    return `${UNCHECKED} this log was not made on this machine. If you trust it, add --yes.`;
  const now = await presentFingerprint(problem, options).catch(() => null);
  if (!now) return `${UNCHECKED} the command's directory can't be read. If it has moved, add --directory.`;
  // A prompt run also has its models in its fingerprint, which an ended run is not given, and it ignores new files.
  const { usesTaskModel } = searchFor(problem);
  const parts = changedParts(fingerprint, now).filter(({ change }) => !usesTaskModel || change === 'changed');
  if (parts.length === 0) return null;
  const changed = describeParts(parts);
  say(`warning: The set-up has changed. ${changed} The results are those of the earlier set-up.`);
  const remedy = usesTaskModel
    ? 'export the best prompt and start a new run with it as the seed'
    : 'resume with --measure-again or a higher --budget';
  return `The results are those of an earlier set-up. ${changed} To measure again, ${remedy}.`;
}

async function presentFingerprint(problem: Problem, options: CommandOptions): Promise<Fingerprint | null> {
  const { evaluator, close } = openOnMachine(problem, options);
  return evaluator.fingerprint(new AbortController().signal).finally(close);
}
