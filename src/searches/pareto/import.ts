import { LIMITS } from '../../base/limits';
import { counted } from '../../base/wording';
import type { Work } from '../../engine/context';
import { refuseIf } from '../../engine/refusal';
import { failureOf } from '../../evaluators/result';
import { faultsIn, normaliseConfig } from '../../problem/config';
import { freeFormParameters } from '../../problem/space';
import type { Trial, Trials } from '../../run/candidate';
import { stopFor, type Stop } from '../../run/limits/stop';
import { lastRound } from '../../run/state/generations';
import type { RunState } from '../../run/state/state';
import type { ParetoContext } from './context';
import type { ParetoEvent } from './events';
import { writeProvisionalInsights } from './insights';
import { updateEstimates } from './noise/update';

/** Keeps each line of the log small. */
const TRIALS_IN_AN_EVENT = 1000;

/** The work that takes past trials into a run. Throws a `RunRefused` if the run can't take them. */
export function importTrials(state: RunState, { source, trials }: Trials): Work<ParetoEvent> {
  const limit = counted(LIMITS.candidates, 'candidate');
  const begun = (lastRound(state)?.kind ?? 'import') !== 'import';
  const tooMany = state.candidates.length + trials.length > LIMITS.candidates;
  refuseIf(begun && 'Past trials can be taken in only before a run begins.');
  refuseIf(tooMany && `There are ${counted(trials.length, 'trial')}, and the limit is ${limit} in a run.`);
  return (context) => recordTrials(context, { source, trials });
}

/** Logs past trials as candidates, with computed insights for whoever only wants to look. */
async function recordTrials(context: ParetoContext, { source, trials }: Trials): Promise<Stop> {
  const { state, record } = context;
  for (let start = 0; start < trials.length; start += TRIALS_IN_AN_EVENT) {
    const checked = await checkedTrials(context, trials.slice(start, start + TRIALS_IN_AN_EVENT));
    const round = (lastRound(state)?.index ?? -1) + 1;
    await record({ type: 'trials-imported', round, source, trials: checked });
  }
  await updateEstimates(context);
  if (freeFormParameters(state.problem.parameters).length === 0) {
    const { computedAnalyst } = await import('./proposers/builtin/insights/analyst');
    await writeProvisionalInsights({ ...context, proposer: { analyst: computedAnalyst, pace: 'own' } });
  }
  return stopFor('imported', `Imported ${counted(trials.length, 'trial')} from ${source}.`);
}

/** A trial that the problem rules out is never on its front, however good its objectives are. */
async function checkedTrials(
  { state, checkConstraints, signal }: ParetoContext,
  trials: readonly Trial[],
): Promise<Trial[]> {
  const { parameters } = state.problem;
  const tidy = trials.map((trial) => {
    const config = normaliseConfig(parameters, trial.config);
    return { trial: { ...trial, config }, fault: faultsIn(parameters, config).join('; ') };
  });
  const fitting = tidy.filter(({ fault }) => !fault);
  const configs = fitting.map(({ trial }) => trial.config);
  const breaches = await checkConstraints(configs, signal);
  for (const [index, each] of fitting.entries()) each.fault = breaches[index] ?? '';
  return tidy.map(({ trial, fault }) => {
    if (!fault) return trial;
    const earlier = trial.outcome.status === 'failed' ? `${trial.outcome.failure.message}; ` : '';
    return { ...trial, outcome: { status: 'failed', failure: failureOf('validate', earlier + fault) } };
  });
}
