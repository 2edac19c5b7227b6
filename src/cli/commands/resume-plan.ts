import { isDeepStrictEqual } from 'node:util';
import { evaluationsToMeasureAgain, failedInPassing } from '../../engine/again';
import { refuseIf } from '../../engine/refusal';
import { requeueing } from '../../engine/requeue';
import { settingsChange } from '../../engine/settings';
import type { Stop, StopReason } from '../../run/limits/stop';
import type { Settings } from '../../run/settings/settings';
import type { RunState } from '../../run/state/state';
import type { RunEvent } from '../../searches/events';
import { searchFor } from '../../searches/table';
import { BadInput } from '../exit';
import { settingsFrom, type SettingFlags } from '../flags/settings';
import { promptSettingsFrom, type PromptFlags } from '../prompt/flags';
import type { SteerFlags } from '../prompt/steer';

export interface ResumeRequest extends SettingFlags, PromptFlags, SteerFlags {
  /** True for the candidates that failed in passing. */
  readonly tryAgain?: true | readonly number[];
  /** True for the front. */
  readonly measureAgain?: true | readonly number[];
  readonly withdraw?: readonly number[];
}

export interface ResumePlan {
  readonly settings: Settings;
  /** The candidates to try again. */
  readonly again: readonly number[];
  /** The candidates that get one more measurement. */
  readonly remeasured: readonly number[];
  /** The stop at which the search stays, because nothing that was asked for moves it. */
  readonly end: Stop | null;
  /** A higher budget has taken the place of the number of generations. */
  readonly lifted: boolean;
}

/** The stops at which a run is finished, and the settings that can move each. */
const MOVED_BY: Partial<Record<StopReason, readonly (keyof Settings)[]>> = {
  generations: ['generations'],
  budget: ['budget'],
  tokens: ['maxTokens', 'maxOutputTokens', 'proposer'],
  cost: ['maxCostUsd', 'price', 'maxOutputTokens', 'proposer'],
  time: ['maxSeconds'],
  target: ['targets'],
  patience: ['patience'],
  stopped: ['generations', 'budget', 'maxTokens', 'maxCostUsd', 'maxSeconds', 'targets', 'patience'],
  converged: ['budget', 'generations', 'evolution', 'maxOutputTokens', 'temperature'],
  exhausted: [],
  candidates: [],
};

/** Throws if the run would refuse any part, so that a bad command leaves the log as it was. */
export function planResume(state: RunState, events: readonly RunEvent[], request: ResumeRequest): ResumePlan {
  const search = searchFor(state.problem);
  refuseIf(state.problem.sealed);
  const { settings: old } = state;
  const { tryAgain, measureAgain, budget, generations } = request;
  if (tryAgain && measureAgain)
    throw new BadInput('Give --try-again and --measure-again one after the other.');
  const remeasured = measureAgain === true ? state.front.map(({ id }) => id) : (measureAgain ?? []);
  // Measuring again is asked for by name, so a budget that is spent grows by just that much.
  const needed = state.reservedEvaluations + evaluationsToMeasureAgain(state, remeasured);
  const room = budget === undefined &&
    remeasured.length > 0 &&
    needed > (old.budget ?? Infinity) && { budget: needed };
  // An event after the stop is a change that was never acted on.
  const stop = events.at(-1)?.type === 'run-stopped' ? state.stop : null;
  const raised = budget !== undefined && budget > (old.budget ?? state.reservedEvaluations);
  const lifted =
    state.stop?.reason === 'generations' && raised && generations === undefined && !tryAgain && !measureAgain;
  const begun = state.stop?.reason === 'imported' && budget !== undefined && generations === undefined;
  const changes = {
    ...settingsFrom(request, old),
    ...promptSettingsFrom(request, state.problem, old),
    ...room,
    ...((lifted || begun) && { generations: null }),
  };
  const settings = settingsChange(state, changes, search)?.settings ?? old;
  if (request.test) search.test({ ...state, settings });

  const again =
    tryAgain === true ? state.candidates.filter(failedInPassing).map(({ id }) => id) : (tryAgain ?? []);
  requeueing({ ...state, settings }, again, 'try', search);
  requeueing({ ...state, settings }, remeasured, 'measure', search);
  const steered = request.test === true || (request.note ?? request.edit) !== undefined;
  const stays =
    stop && !steered && MOVED_BY[stop.reason]?.every((name) => isDeepStrictEqual(settings[name], old[name]));
  return { settings, again, remeasured, end: stays ? stop : null, lifted };
}
