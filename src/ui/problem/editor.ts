import type { ComponentType } from 'react';
import type { Config, Problem } from '../../problem/schema';
import type { SettingsView } from '../settings/SettingsFields';
import type { ProblemDraft } from './draft';

/** The parts of a problem's page that differ from one search to another. */
export interface ProblemEditor {
  readonly Overview: ComponentType<{ problem: Problem }>;
  /** What stands at the top of the form. */
  readonly FormHeading: ComponentType;
  readonly descriptionPlaceholder: string;
  /** The form's sections below the name and the description. */
  readonly Sections: ComponentType<{ draft: ProblemDraft }>;
  readonly settingsView: SettingsView;
  /** Measures something outside any run. The problem is null while it has errors, and `onKeep` adds a seed. */
  readonly Try: ComponentType<{ owner: string; problem: Problem | null; onKeep?: (config: Config) => void }>;
  /** Takes a table as the data set of the draft with this id. Without it, a table is opened as past trials. */
  readonly attachData?: (id: string, file: File) => Promise<void>;
}
