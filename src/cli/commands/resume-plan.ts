import { isDeepStrictEqual } from 'node:util';
import type { EnteredResult } from '../../engine/manual';
import { refuseIf } from '../../engine/refusal';
import { evaluationsToMeasureAgain, failedTransiently, requeueing } from '../../engine/requeue';
import { settingsChange } from '../../engine/settings';
import { budgetFor } from '../../run/limits/budget';
import type { Stop, StopReason } from '../../run/limits/stop';
import type { ConfirmationPlan } from '../../run/noise/confirmation';
import { limitBehind, SETTING_NAMES, type Settings } from '../../run/settings/settings';
import { SETTINGS } from '../../run/settings/table';
import type { RunState } from '../../run/state/state';
import type { RunEvent } from '../../searches/events';
import { frontLackingObjective } from '../../searches/pareto/revision/former-front';
import { searchFor, type AnySearch } from '../../searches/table';
import { chatSetting } from '../chat';
import { BadInput } from '../exit';
import type { ModelFlags } from '../flags/model';
import { settingsFrom, type SettingFlags } from '../flags/settings';
import { testFrom, type SteerFlags } from '../flags/steering';

export interface ResumeRequest extends SettingFlags, SteerFlags, ModelFlags {
  /** True for the candidates whose failure was transient. */
  readonly tryAgain?: true | readonly number[];
  /** True for the front. */
  readonly measureAgain?: true | readonly number[];
  readonly withdraw?: readonly EnteredResult[];
}

export interface ResumePlan {
  readonly settings: Settings;
  /** The candidates to try again. */
  readonly again: readonly number[];
  /** The candidates that get one more measurement. */
  readonly remeasured: readonly number[];
  /** The verdict to give in place of searching, or null. */
  readonly test: Partial<ConfirmationPlan> | null;
  /** The run's last stop, if the request changes nothing that would let the search go on. */
  readonly end: Stop | null;
  /** A higher budget has taken the place of the number of generations. */
  readonly lifted: boolean;
}

/** The settings whose change lets a finished run go on. Null for a stop from which a run goes on anyway. */
function settingsThatLift(reason: StopReason, search: AnySearch): readonly string[] | null {
  const limit = limitBehind(reason);
  if (reason === 'tokens')
    return ['maxTokens', 'chat', 'maxOutputTokens', 'effort', 'taskEffort', 'proposer'];
  if (reason === 'cost')
    return ['maxCostUsd', 'chat', 'price', 'maxOutputTokens', 'effort', 'taskEffort', 'proposer'];
  if (reason === 'stopped') return SETTING_NAMES.filter((name) => SETTINGS[name].stop);
  if (reason === 'converged')
    return [
      'budget',
      'generations',
      'maxOutputTokens',
      'temperature',
      'effort',
      ...Object.keys(search.settings),
    ];
  if (reason === 'exhausted' || reason === 'candidates') return [];
  return limit ? [limit] : null;
}

/** The front, and the members that it lost in the last revision for want of a new objective. */
function frontToMeasureAgain(state: RunState): number[] {
  return [...state.front.map(({ id }) => id), ...frontLackingObjective(state)];
}

/** Throws if the run would refuse any part, so that a bad command leaves the log as it was. */
export function planResume(state: RunState, events: readonly RunEvent[], request: ResumeRequest): ResumePlan {
  const search = searchFor(state.problem);
  refuseIf(state.problem.sealed);
  const { settings: old } = state;
  const { tryAgain, measureAgain } = request;
  const given = settingsFrom(request, search, old);
  const { budget, generations } = given;
  if (tryAgain && measureAgain)
    throw new BadInput('Give --try-again and --measure-again one after the other.');
  const remeasured = measureAgain === true ? frontToMeasureAgain(state) : (measureAgain ?? []);
  const test = testFrom(request, state);
  if (test && (tryAgain ?? measureAgain))
    throw new BadInput('Measure candidates again first, and then ask for the verdict.');
  // The user asked for these measurements, so a spent budget grows by just enough to hold them.
  const needed = test
    ? (search.evaluationsToTest?.(state, test) ?? 0)
    : evaluationsToMeasureAgain(state, remeasured);
  const grownBudget = budget === undefined && budgetFor(state, needed);
  // If an event follows the stop, the run was changed and has not acted on that yet, so the stop no longer holds.
  const stop = events.at(-1)?.type === 'run-stopped' ? state.stop : null;
  const raised = typeof budget === 'number' && budget > (old.budget ?? state.reservedEvaluations);
  const lifted =
    state.stop?.reason === 'generations' && raised && generations === undefined && !tryAgain && !measureAgain;
  const begun = state.stop?.reason === 'imported' && typeof budget === 'number' && generations === undefined;
  const changes = {
    ...given,
    ...chatSetting(request),
    ...grownBudget,
    ...((lifted || begun) && { generations: null }),
  };
  const settings = settingsChange(state, changes, search)?.settings ?? old;
  if (test) search.test({ ...state, settings }, test);

  const again =
    tryAgain === true ? state.candidates.filter(failedTransiently).map(({ id }) => id) : (tryAgain ?? []);
  requeueing({ ...state, settings }, again, 'try', search);
  requeueing({ ...state, settings }, remeasured, 'measure', search);
  const steered = test !== null || (request.note ?? request.edit) !== undefined;
  // A target and patience are judged by the front, which other requirements change.
  const reopened =
    (request.requirement ?? request.liftRequirement) &&
    (stop?.reason === 'target' || stop?.reason === 'patience');
  const isUnchanged = (name: string): boolean =>
    isDeepStrictEqual(Reflect.get(settings, name), Reflect.get(old, name));
  const stays = stop && !steered && !reopened && settingsThatLift(stop.reason, search)?.every(isUnchanged);
  return { settings, again, remeasured, test, end: stays ? stop : null, lifted };
}
