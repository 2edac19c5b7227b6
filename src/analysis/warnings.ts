import { counted, shorten } from '../base/wording';
import { isFailed, isValid } from '../run/candidate';
import { groupByCause, mainLineOf } from '../run/causes';
import { describeParts } from '../run/setup/fingerprint';
import { uncomparedChange } from '../run/setup/state';
import type { Call } from '../run/state/calls';
import { candidateById } from '../run/state/candidates';
import type { RunState } from '../run/state/state';
import { searchFor } from '../searches/table';

const FAILURES_ALIKE = 10;
/** Only so many of the latest failures are grouped, since the question is asked after each of them. */
const FAILURES_READ = 50;

/** What has last changed in the run's set-up, and what that means for its results. Null if nothing has. */
export function describeSetup(state: RunState): string | null {
  const change = state.setupChanges.at(-1);
  if (!change) return null;
  const meaning = searchFor(state.problem).describeSetupChange?.(state);
  return ['The set-up has changed.', describeParts(change.parts), meaning].filter(Boolean).join(' ');
}

/** Says that the front still rests on a set-up which the run has left. Null if it rests on the present one. */
export function describeStaleResults(state: RunState): string | null {
  const change = uncomparedChange(state);
  if (!change || state.frontSetup === state.setup) return null;
  const next = searchFor(state.problem).describeSetupChange?.(state) ?? '';
  return `Nothing valid has been measured under the present set-up. ${describeParts(change.parts)} ${next}`.trim();
}

/** The warning for a run that has measured nothing valid, and has ten failures with one cause. Otherwise null. */
export function describeEarlyFailures(state: RunState): string | null {
  if (state.failed.length < FAILURES_ALIKE) return null;
  if (state.candidates.some((one) => isValid(one) && one.author !== 'import')) return null;
  const failures = state.failed
    .slice(-FAILURES_READ)
    .flatMap((id) => candidateById(state, id) ?? [])
    .filter(isFailed)
    .filter(({ author }) => author !== 'import');
  const alike = groupByCause(failures)[0]?.candidates ?? [];
  if (alike.length < FAILURES_ALIKE) return null;
  const cause = shorten(mainLineOf(alike[0]?.failure.message ?? ''), 200).replace(/\.$/, '');
  const count = `${state.failed.length > FAILURES_READ ? 'at least ' : ''}${counted(alike.length, 'candidate')}`;
  return `No result is valid yet, and ${count} failed in the same way: ${cause}. Check the evaluator and the parameters' ranges before more is spent.`;
}

/** The warning for a reply that was made without a setting that its model does not take. Otherwise null. */
export function describeDropped({ model, reply }: Call): string | null {
  if (!reply?.dropped) return null;
  const settings = reply.dropped.map((name) => `the ${name}`).join(' or ');
  return `${model} does not take ${settings} that you set, so it runs with its own.`;
}
