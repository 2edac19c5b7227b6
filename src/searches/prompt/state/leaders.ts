import { isValid } from '../../../run/candidate';
import type { RunState } from '../../../run/state/state';
import { evolutionSettingsOf } from '../settings';
import { idsOf, meritsOn, type Evolution, type Leader } from './state';

export interface Entrant {
  readonly id: number;
  readonly mean: number;
  /** One for each contest, and NaN where it did not take part. */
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

/** Those that win or tie a contest. From the lowest mean up, one is dropped if all of its contests have another left. */
export function leadersAmong(entrants: readonly Entrant[]): Leader[] {
  const tops = (entrants[0]?.merits ?? []).map((_, contest) =>
    entrants.reduce(
      (top, { merits }) => ((merits[contest] ?? NaN) > top ? (merits[contest] ?? top) : top),
      -Infinity,
    ),
  );
  const holders = tops.map(() => 0);
  const leaders = entrants.map(({ id, mean, merits }) => {
    const led = [...tops.keys()].filter((contest) => merits[contest] === tops[contest]);
    for (const contest of led) holders[contest] = (holders[contest] ?? 0) + 1;
    return { id, mean, led };
  });
  return leaders
    .sort((a, b) => a.mean - b.mean || a.id - b.id)
    .filter(({ led }) => {
      if (led.some((contest) => holders[contest] === 1)) return true;
      for (const contest of led) holders[contest] = (holders[contest] ?? 0) - 1;
      return false;
    })
    .map(({ id, led }) => ({ id, leads: led.length }))
    .sort((a, b) => a.id - b.id);
}
