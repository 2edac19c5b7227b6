import { own, type Json } from '../../../../../base/json';
import type { Random } from '../../../../../numeric/random';
import { inConditionOrder } from '../../../../../problem/conditions';
import type { Narrowing, Narrowings } from '../../../../../problem/narrowing';
import {
  isBounded,
  isOrdered,
  levelCount,
  positionOf,
  valueAt,
  valueAtLevel,
} from '../../../../../problem/parameters/values';
import type { BoundedParameter, Config, Parameters } from '../../../../../problem/schema';

/**
 * A config as numbers, one for each axis. An ordered parameter runs from 0 to 1 on its own scale, an
 * unordered one holds the number of its choice, and an inactive one is NaN.
 */
export type Site = readonly number[];

export interface Axis {
  readonly name: string;
  readonly parameter: BoundedParameter;
  readonly ordered: boolean;
  readonly levels: number;
  /** The positions of the lowest value, and from there to the highest. */
  readonly first: number;
  readonly span: number;
  /** The coordinates to which the search keeps: a range, or a list. The models still learn from the whole axis. */
  readonly narrowing?: Narrowing;
  readonly allowed?: { readonly low: number; readonly high: number } | readonly number[];
  /** The earlier axes that its `when` names, and the coordinates at which each holds. */
  readonly needs: readonly { readonly axis: number; readonly among: readonly number[] }[];
}

/** One axis for each bounded parameter, after those that it depends on. */
export function axesOf(parameters: Parameters, narrowings: Narrowings = {}): Axis[] {
  const axes: Axis[] = [];
  for (const [name, parameter] of inConditionOrder(parameters)) {
    if (!isBounded(parameter)) continue;
    const levels = levelCount(parameter);
    const first = positionOf(parameter, valueAt(parameter, 0));
    const span = positionOf(parameter, valueAt(parameter, 1)) - first;
    const needs = Object.entries(parameter.when ?? {}).map(([other, values]) => {
      const axis = axes.findIndex((earlier) => earlier.name === other);
      return { axis, among: axis < 0 ? [] : values.map((value) => coordinateOf(axes[axis]!, value)) };
    });
    const axis = { name, parameter, ordered: isOrdered(parameter) && levels > 1, levels, first, span, needs };
    const narrowing = own(narrowings, name);
    const at = (value: Json): number => coordinateOf(axis, value);
    axes.push({
      ...axis,
      narrowing,
      allowed:
        narrowing &&
        ('choices' in narrowing
          ? narrowing.choices.map(at)
          : { low: at(narrowing.low), high: at(narrowing.high) }),
    });
  }
  return axes;
}

function coordinateOf({ parameter, ordered, levels, first, span }: Axis, value: Json | undefined): number {
  if (value === undefined) return NaN;
  if (levels === 1) return 0;
  const position = positionOf(parameter, value);
  // A config that failed validation can hold anything.
  return ordered ? Math.min(1, Math.max(0, (position - first) / span)) : Math.floor(position * levels);
}

function valueOf({ parameter, ordered, first, span, narrowing, allowed }: Axis, coordinate: number): Json {
  // The user's own bounds come back digit for digit, which the way through a coordinate would not give.
  if (narrowing && 'low' in narrowing && allowed && 'low' in allowed) {
    if (coordinate === allowed.low || coordinate === allowed.high)
      return coordinate === allowed.low ? narrowing.low : narrowing.high;
  }
  if (!ordered) return valueAtLevel(parameter, coordinate);
  return valueAt(parameter, coordinate <= 0 || coordinate >= 1 ? coordinate : first + coordinate * span);
}

export function siteOf(axes: readonly Axis[], config: Config): Site {
  return axes.map((axis) => coordinateOf(axis, own(config, axis.name)));
}

/** The config at a settled site, in the problem's order. */
export function configOf(parameters: Parameters, axes: readonly Axis[], site: Site): Config {
  const values = new Map<string, Json>();
  axes.forEach((axis, index) => {
    if (!Number.isNaN(site[index])) values.set(axis.name, valueOf(axis, site[index]!));
  });
  const names = Object.keys(parameters).filter((name) => values.has(name));
  return Object.fromEntries(names.map((name) => [name, values.get(name)!]));
}

/** The allowed coordinate that is closest. */
export function snapped(axis: Axis, coordinate: number): number {
  if (axis.levels === Infinity) return Math.min(1, Math.max(0, coordinate));
  return coordinateOf(axis, valueOf(axis, coordinate));
}

/** Clears the inactive coordinates, and draws the active ones that are missing. */
export function settled(axes: readonly Axis[], coordinates: Site, random: Random): Site {
  const site: number[] = [];
  axes.forEach((axis, index) => {
    const active = axis.needs.every((need) => need.among.includes(site[need.axis]!));
    const given = coordinates[index] ?? NaN;
    site.push(!active ? NaN : Number.isNaN(given) ? drawn(axis, random) : confined(axis, given, random));
  });
  return site;
}

function confined(axis: Axis, coordinate: number, random: Random): number {
  const { allowed } = axis;
  if (!allowed) return coordinate;
  if ('low' in allowed) return Math.min(allowed.high, Math.max(allowed.low, coordinate));
  return allowed.includes(coordinate) ? coordinate : drawn(axis, random);
}

function drawn(axis: Axis, random: Random): number {
  const { allowed } = axis;
  if (allowed)
    return 'low' in allowed
      ? snapped(axis, allowed.low + random() * (allowed.high - allowed.low))
      : allowed[Math.floor(random() * allowed.length)]!;
  if (!axis.ordered) return Math.floor(random() * axis.levels);
  return snapped(axis, (random() - axis.first) / axis.span);
}

export function randomSite(axes: readonly Axis[], random: Random): Site {
  return settled(axes, [], random);
}
