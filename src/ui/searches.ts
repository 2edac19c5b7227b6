import type { SearchKind } from '../searches/table';
import { PROMPT_SETTINGS_VIEW } from './prompt/setup/PromptSettingsFields';
import { PARETO_SETTINGS_VIEW } from './settings/ProposerField';
import type { SettingsView } from './settings/SettingsFields';

/** What each search puts into the form of settings. */
export const SETTINGS_VIEWS: Readonly<Record<SearchKind, SettingsView>> = {
  pareto: PARETO_SETTINGS_VIEW,
  prompt: PROMPT_SETTINGS_VIEW,
};
