import { isDeepStrictEqual } from 'node:util';
import { failedInPassing } from '../run/again';
import type { RunEvent } from '../run/events';
import type { Settings } from '../run/settings';
import type { RunState } from '../run/state';
import type { Stop, StopReason } from '../run/stop';
import { changing, requeueing } from '../search/commands';
import { settingsFrom, type SettingFlags } from './setting-flags';

export interface ResumeRequest extends SettingFlags {
  /** True for the candidates that failed in passing. */
  readonly tryAgain?: true | readonly number[];
}

export interface ResumePlan {
  readonly settings: Settings;
  /** The candidates to try again. */
  readonly again: readonly number[];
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
  exhausted: [],
  candidates: [],
};

/** Throws if the run would refuse any part, so that a bad command leaves the log as it was. */
export function planResume(state: RunState, events: readonly RunEvent[], request: ResumeRequest): ResumePlan {
  const { settings: old } = state;
  const { tryAgain, budget, generations } = request;
  // An event after the stop is a change that was never acted on.
  const stop = events.at(-1)?.type === 'run-stopped' ? state.stop : null;
  const raised = budget !== undefined && budget > (old.budget ?? state.reservedEvaluations);
  const lifted = state.stop?.reason === 'generations' && raised && generations === undefined && !tryAgain;
  const change = changing(state, { ...settingsFrom(request, old), ...(lifted && { generations: null }) });
  const settings = change?.type === 'settings-changed' ? change.settings : old;

  const again =
    tryAgain === true ? state.candidates.filter(failedInPassing).map(({ id }) => id) : (tryAgain ?? []);
  requeueing({ ...state, settings }, again, 'try');
  const stays = stop && MOVED_BY[stop.reason]?.every((name) => isDeepStrictEqual(settings[name], old[name]));
  return { settings, again, end: stays ? stop : null, lifted };
}
