import { canonicalKey } from '../../base/json';
import { LIMITS } from '../../base/limits';
import { counted } from '../../base/wording';
import type { Work } from '../../engine/context';
import { refuseIf } from '../../engine/refusal';
import { failureOf } from '../../evaluators/result';
import { faultsIn, withDefaults } from '../../problem/config';
import type { Parameters } from '../../problem/schema';
import { freeFormParameters } from '../../problem/space';
import type { Trial, Trials } from '../../run/candidate';
import { stopFor, type Stop } from '../../run/limits/stop';
import { lastRound } from '../../run/state/generations';
import type { RunState } from '../../run/state/state';
import type { ParetoContext } from './context';
import type { ImportedTrial, ParetoEvent } from './events';
import { writeProvisionalInsights } from './insights';
import { updateEstimates } from './noise/update';
import { hasValueOfEachKind } from './revision/carry';

/** Keeps each line of the log small. */
const TRIALS_IN_AN_EVENT = 1000;
const PLACES_NAMED = 5;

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
  const distinct = withRepeatsJoined(state.problem.parameters, trials);
  for (let start = 0; start < distinct.length; start += TRIALS_IN_AN_EVENT) {
    const checked = await checkedTrials(context, distinct.slice(start, start + TRIALS_IN_AN_EVENT));
    const round = (lastRound(state)?.index ?? -1) + 1;
    await record({ type: 'trials-imported', round, source, trials: checked });
  }
  await updateEstimates(context);
  if (freeFormParameters(state.problem.parameters).length === 0) {
    const { computedAnalyst } = await import('./proposers/builtin/insights/analyst');
    await writeProvisionalInsights({ ...context, proposer: { analyst: computedAnalyst } });
  }
  const configs = distinct.length < trials.length ? ` of ${counted(distinct.length, 'config')}` : '';
  return stopFor('imported', `Imported ${counted(trials.length, 'trial')}${configs} from ${source}.`);
}

/** One entry for each config, in the order of their first trials. Otherwise the luckiest repeat would be the best. */
function withRepeatsJoined(parameters: Parameters, trials: readonly Trial[]): ImportedTrial[] {
  const groups = new Map<string, [Trial, ...Trial[]]>();
  for (const trial of trials) {
    const config = withDefaults(parameters, trial.config);
    const key = canonicalKey(config);
    const group = groups.get(key);
    if (group) group.push(trial);
    else groups.set(key, [{ ...trial, config }]);
  }
  return [...groups.values()].map(([first, ...later]) => {
    if (later.length === 0) return first;
    const places = [...new Set([first, ...later].map(({ place }) => place))];
    const more = places.length > PLACES_NAMED ? ` and ${places.length - PLACES_NAMED} more` : '';
    const place = places.slice(0, PLACES_NAMED).join(', ') + more;
    return { ...first, place, repeats: later.map(({ outcome }) => outcome) };
  });
}

/**
 * A trial that the problem rules out is never on its front, however good its objectives are. It keeps them if the
 * search can learn from it, and is otherwise a failure.
 */
async function checkedTrials(
  { state, checkConstraints, signal }: ParetoContext,
  trials: readonly ImportedTrial[],
): Promise<ImportedTrial[]> {
  const { parameters } = state.problem;
  const tidy = trials.map((trial) => ({ trial, fault: faultsIn(parameters, trial.config).join('; ') }));
  const fitting = tidy.filter(({ fault }) => !fault);
  const configs = fitting.map(({ trial }) => trial.config);
  const breaches = await checkConstraints(configs, signal);
  for (const [index, each] of fitting.entries()) each.fault = breaches[index] ?? '';
  return tidy.map(({ trial, fault }) => {
    if (!fault) return trial;
    const isGood = [trial.outcome, ...(trial.repeats ?? [])].some(({ status }) => status === 'valid');
    if (isGood && hasValueOfEachKind(parameters, trial.config)) return { ...trial, outside: fault };
    // A trial may be stopped before it has drawn all of its parameters, and that is no failure.
    if (trial.outcome.status === 'stopped' && !isGood) return { ...trial, outside: fault };
    const earlier = trial.outcome.status === 'failed' ? `${trial.outcome.failure.message}; ` : '';
    const { config, place } = trial;
    return { config, place, outcome: { status: 'failed', failure: failureOf('validate', earlier + fault) } };
  });
}
