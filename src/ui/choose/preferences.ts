import { useMemo } from 'react';
import { z } from 'zod';
import { create } from 'zustand';
import { hasLimitOrWeight, NO_PREFERENCES, type Preferences } from '../../analysis/preferences';
import { readPreference, writePreference } from '../app/preferences';
import { select } from '../run/view';

const values = z.record(z.string(), z.number());
const schema = z.object({ limits: values, weights: values });

const useKnown = create<Readonly<Record<string, Preferences>>>(() => ({}));

/** A run's limits and weights. They change nothing in the search, so they stay in this browser and out of the log. */
export function usePreferences(id: string): Preferences {
  const stored = useMemo(() => schema.safeParse(readPreference(`choice.${id}`)).data, [id]);
  return useKnown((known) => known[id]) ?? stored ?? NO_PREFERENCES;
}

export function setPreferences(id: string, preferences: Preferences): void {
  writePreference(`choice.${id}`, hasLimitOrWeight(preferences) ? preferences : null);
  useKnown.setState({ [id]: preferences });
  select(null);
}
