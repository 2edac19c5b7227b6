import type { z } from 'zod';
import type { Problem } from '../../problem/schema';
import { freeFormParameters } from '../../problem/space';
import type { StopReason } from '../limits/stop';
import { schemaOf } from './setting';
import { SETTINGS } from './table';

const commonSchema = schemaOf(SETTINGS);
export type Settings = z.infer<typeof commonSchema>;

/** Fills in the defaults, and lets a search's own settings pass. Those are checked where the search is known. */
export const settingsSchema: z.ZodType<Settings> = commonSchema.loose();

export const DEFAULT_SETTINGS: Omit<Settings, 'seed'> = commonSchema.omit({ seed: true }).parse({});

export const SETTING_NAMES = Object.keys(SETTINGS) as (keyof Settings)[];

/** The setting whose limit a run has reached if it stops for this reason. */
export function limitBehind(reason: StopReason | undefined): keyof Settings | undefined {
  return reason && SETTING_NAMES.find((name) => SETTINGS[name].stop === reason);
}

/**
 * The old settings with the given ones in their place. A setting that depends on a given one follows it, unless it
 * is given too. New and resumed runs both come through here, so that a setting means the same in each.
 */
export function withChanges<Old extends Omit<Settings, 'seed'>>(old: Old, given: Partial<Settings>): Old {
  const { minBatch, concurrency } = given;
  const named = Object.entries<unknown>(given).filter(([, value]) => value !== undefined);
  // A round never outgrows its generation. A population that only grew to hold the old rounds shrinks with them.
  const hadGrown = old.population === Math.max(DEFAULT_SETTINGS.population, old.minBatch);
  const population = hadGrown ? DEFAULT_SETTINGS.population : old.population;
  return {
    ...old,
    ...(minBatch && { population: Math.max(population, minBatch) }),
    ...(concurrency && old.queueConcurrency && { queueConcurrency: concurrency }),
    ...Object.fromEntries(named),
  };
}

/** The settings of a new run. With a budget and no number of generations, generations are unlimited. */
export function settingsWith(given: Partial<Settings>): Settings {
  const [entropy = 0] = crypto.getRandomValues(new Uint32Array(1));
  const generations = typeof given.budget === 'number' ? null : DEFAULT_SETTINGS.generations;
  return settingsSchema.parse(
    withChanges({ ...DEFAULT_SETTINGS, seed: entropy % 1_000_000, generations }, given),
  );
}

/** The settings of a run that only shows past trials. Whoever continues it chooses the real ones. */
export function settingsToExplore({ parameters }: Problem): Settings {
  return settingsWith({ proposer: freeFormParameters(parameters).length > 0 ? 'model' : 'builtin' });
}

/** The surrogate can't model text or structure, so with such parameters `hybrid` is the model alone. */
export function isHybrid({
  settings,
  problem,
}: {
  settings: Pick<Settings, 'proposer'>;
  problem: Problem;
}): boolean {
  return settings.proposer === 'hybrid' && freeFormParameters(problem.parameters).length === 0;
}
