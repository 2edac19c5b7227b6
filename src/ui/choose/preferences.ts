import { z } from 'zod';
import { hasLimitOrWeight, NO_PREFERENCES, type Preferences } from '../../analysis/preferences';
import { draftKey, keepDraft } from '../drafts/store';
import { useDraft } from '../drafts/use-draft';
import { select } from '../run/view';

const values = z.record(z.string(), z.number());
const schema = z.object({ limits: values, weights: values });

/** A run's limits and weights. They change nothing in the search, so they stay in this browser and out of the log. */
export function usePreferences(id: string): Preferences {
  return useDraft(id, 'choice', schema)[0] ?? NO_PREFERENCES;
}

export function setPreferences(id: string, preferences: Preferences): void {
  keepDraft(draftKey(id, 'choice'), preferences, hasLimitOrWeight(preferences) ? preferences : null);
  select(null);
}
