import { isValid } from '../../../run/candidate';
import type { RunState } from '../../../run/state/state';
import { evolutionSettingsOf } from '../settings';
import { idsOf, meritsOn, type Evolution, type Leader } from './state';

export interface CandidateMerits {
  readonly id: number;
  readonly mean: number;
  /** One for each criterion, which is a validation row or an objective. It is NaN for a row without a score. */
  readonly merits: readonly number[];
}

/** The validated candidates that a parent is drawn from. */
export function leadersOf({ candidates, settings }: RunState, evolution: Evolution): Leader[] {
  const { frontier } = evolutionSettingsOf(settings);
  const rows = frontier === 'objectives' ? [] : idsOf(evolution.problem, 'validation');
  return leadersAmong(
    candidates.filter(isValid).map(({ id, point }) => ({
      id,
      mean: 0 - (point[0] ?? NaN),
      merits: [
        ...meritsOn(evolution, id, rows),
        ...(frontier === 'rows' ? [] : point.map((value) => 0 - value)),
      ],
    })),
  );
}

/**
 * The candidates that are best, alone or with others, in some criterion. Going from the lowest mean up, a
 * candidate is dropped if each criterion that it leads has another leader left.
 */
export function leadersAmong(candidates: readonly CandidateMerits[]): Leader[] {
  const tops = (candidates[0]?.merits ?? []).map(() => -Infinity);
  for (const { merits } of candidates)
    for (const [criterion, merit] of merits.entries())
      if (merit > (tops[criterion] ?? NaN)) tops[criterion] = merit;
  const holders = tops.map(() => 0);
  const leaders = candidates.map(({ id, mean, merits }) => {
    const led = [...tops.keys()].filter((criterion) => merits[criterion] === tops[criterion]);
    for (const criterion of led) holders[criterion] = (holders[criterion] ?? 0) + 1;
    return { id, mean, led };
  });
  return leaders
    .sort((a, b) => a.mean - b.mean || a.id - b.id)
    .filter(({ led }) => {
      if (led.some((criterion) => holders[criterion] === 1)) return true;
      for (const criterion of led) holders[criterion] = (holders[criterion] ?? 0) - 1;
      return false;
    })
    .map(({ id, led }) => ({ id, leads: led.length }))
    .sort((a, b) => a.id - b.id);
}
