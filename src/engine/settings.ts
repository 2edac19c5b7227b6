import type { z } from 'zod';
import { memoise } from '../base/memoise';
import { listOf, quote } from '../base/wording';
import type { Problem } from '../problem/schema';
import type { BodyOf, LoggedEvent } from '../run/log/event-table';
import type { CommonEventOf } from '../run/log/events';
import { isByChat, NOT_BY_CHAT } from '../run/settings/chat';
import { usesModel } from '../run/settings/proposers';
import { schemaOf, type SettingTable } from '../run/settings/setting';
import { withChanges, type Settings } from '../run/settings/settings';
import { SETTINGS } from '../run/settings/table';
import type { RunState } from '../run/state/state';
import { refuseIf, RunRefused } from './refusal';
import type { Search } from './search';

type SettingsRules = Pick<
  Search<LoggedEvent, unknown, unknown>,
  'settings' | 'objectionToSettings' | 'objectionToScoring'
>;

/** The schema of all the settings in a run of this search. */
export const settingsSchemaFor = memoise((search: SettingsRules): z.ZodType<Settings> =>
  schemaOf<typeof SETTINGS>({ ...search.settings, ...SETTINGS }),
);

/** Why the problem can't be run with these settings, or null if it can. */
export function objectionWith(
  search: SettingsRules,
  settings: Omit<Settings, 'seed'>,
  problem: Problem,
): string | null {
  const { proposer, maxCostUsd, price, budget, targets } = settings;
  const repeats = problem.evaluator.repeats ?? 1;
  const objection = problem.sealed ?? search.objectionToSettings(settings, problem);
  if (objection) return objection;
  if (isByChat(settings) && problem.evaluationCallsModel) return NOT_BY_CHAT.evaluations;
  if (usesModel(proposer) && !settings.chat && maxCostUsd !== null && price === null)
    return "A ceiling in dollars needs the model's price for input and output tokens, to reserve each call's cost.";
  if (budget !== null && budget > 0 && budget < repeats)
    return `The budget must be at least ${repeats}, since each candidate is measured ${repeats} times.`;
  return targets && objectionToTargets(Object.keys(targets), problem);
}

function objectionToTargets(named: readonly string[], { objectives }: Problem): string | null {
  const names = objectives.map(({ name }) => name);
  const unknown = named.find((name) => !names.includes(name));
  if (named.length === 0) return `A target must name at least one objective: ${listOf(names)}.`;
  if (unknown === undefined) return null;
  return `The target names ${quote(unknown)}, which is no objective. The objectives are ${listOf(names)}.`;
}

/** The event that changes a run's settings, or null if they would stay the same. Throws a `RunRefused`. */
export function settingsChange(
  state: RunState,
  changes: Partial<Omit<Settings, 'seed'>>,
  search: SettingsRules,
): BodyOf<CommonEventOf<'settings-changed'>> | null {
  const { settings: old, problem, evaluations, reservedEvaluations: reserved } = state;
  const schema = settingsSchemaFor(search);
  const table: SettingTable = { ...SETTINGS, ...search.settings };
  const allowed = Object.entries(changes).filter(([name]) => !table[name]?.fixed);
  const { data: settings, error } = schema.safeParse(withChanges(old, Object.fromEntries(allowed)));
  if (error) {
    throw new RunRefused(error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`).join('; '));
  }
  refuseIf(objectionWith(search, settings, problem));
  refuseIf(search.objectionToScoring?.(state, { settings }));
  if (evaluations < reserved && (settings.budget ?? Infinity) < reserved) {
    throw new RunRefused(
      `The budget must be at least ${reserved}, since interrupted evaluations keep their places.`,
    );
  }
  return JSON.stringify(settings) === JSON.stringify(schema.parse(old))
    ? null
    : { type: 'settings-changed', settings };
}
