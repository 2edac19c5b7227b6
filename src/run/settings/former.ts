import type { Settings } from './settings';

/** Settings that a run has had, with the number of candidates and calls that it had when they were replaced. */
export interface FormerSettings {
  readonly settings: Settings;
  readonly candidates: number;
  readonly calls: number;
}

export interface SettingsState {
  readonly settings: Settings;
  /** Oldest first. */
  readonly formerSettings: readonly FormerSettings[];
}

/** The settings that held when the candidate or the call with this id was made. */
export function settingsBehind(state: SettingsState, among: 'candidates' | 'calls', id: number): Settings {
  return (state.formerSettings.find((former) => former[among] >= id) ?? state).settings;
}
