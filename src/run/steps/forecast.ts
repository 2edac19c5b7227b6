import { mapValues, own } from '../../base/json';
import { toPoint } from '../../problem/objectives';
import { unmetBy } from '../../problem/requirements';
import { setupOf, type StoppedCandidate, type ValidCandidate } from '../candidate';
import type { RunState } from '../state/state';

/** A stopped candidate in the guise of a valid one that ended as forecast, or null if there is no forecast that applies. */
export function asForecast(
  { problem, frontSetup }: RunState,
  candidate: StoppedCandidate,
): ValidCandidate | null {
  const { forecast } = candidate.stop;
  const isObjective = (name: string): boolean => problem.objectives.some((one) => one.name === name);
  const outcome = candidate.measurements.at(-1);
  const applies = outcome && setupOf(outcome) === frontSetup;
  if (!applies || problem.objectives.every(({ name }) => own(forecast, name) === undefined)) return null;
  return {
    ...candidate,
    status: 'valid',
    objectives: mapValues(forecast, (value, name) => (isObjective(name) ? value : undefined)),
    metrics: mapValues(forecast, (value, name) => (isObjective(name) ? undefined : value)),
    point: toPoint(problem.objectives, forecast),
    means: forecast,
    errors: null,
    unmet: unmetBy(problem.requirements ?? [], forecast),
    outdated: false,
  };
}
