import { mapValues, own, type Json } from '../../../../../base/json';
import type { Random } from '../../../../../numeric/random';
import { inConditionOrder } from '../../../../../problem/conditions';
import type { Narrowing, Narrowings } from '../../../../../problem/narrowing';
import type { Encoding, ValueScale } from '../../../../../problem/parameters/contract';
import { domainOf } from '../../../../../problem/parameters/table';
import type { Config, Parameters } from '../../../../../problem/schema';

/**
 * A config as numbers, one for each axis, which kriging calls a design site. An ordered axis runs from 0 to 1, an
 * unordered one holds the index of its choice, and the axis of an inactive parameter is NaN.
 */
export type Site = readonly number[];

export interface Axis {
  readonly name: string;
  readonly encoding: Encoding;
  /** Which part of the parameter's value the axis holds, and that part's scale. */
  readonly part: number;
  readonly scale: ValueScale;
  readonly ordered: boolean;
  readonly levels: number;
  /** Whether it has two values of which the second is "on" or "more". */
  readonly isSwitch: boolean;
  /** The position of the lowest value on the scale, and the distance from there to the highest. */
  readonly first: number;
  readonly span: number;
  readonly narrowing?: Narrowing;
  /** The narrowing as coordinates. The search keeps to them, and the models still learn from the whole axis. */
  readonly allowed?: { readonly low: number; readonly high: number } | readonly number[];
  /** The earlier axes that its `when` names, and the coordinates at which each holds. */
  readonly conditions: readonly { readonly axis: number; readonly among: readonly number[] }[];
}

/** An ordered axis with more values than this is searched as if it were continuous. */
const MOST_DISCRETE_LEVELS = 20;

export function isDiscrete({ ordered, levels }: Pick<Axis, 'ordered' | 'levels'>): boolean {
  return !ordered || levels <= MOST_DISCRETE_LEVELS;
}

/** The share of the varying axes that are discrete. The higher it is, the more cliffs and plateaus are expected. */
export function discreteShare(axes: readonly Pick<Axis, 'ordered' | 'levels'>[]): number {
  const varying = axes.filter(({ levels }) => levels > 1);
  return varying.filter(isDiscrete).length / Math.max(1, varying.length);
}

/** One axis for each scale of each parameter that has an encoding, after the axes that it depends on. */
export function axesOf(parameters: Parameters, narrowings: Narrowings = {}): Axis[] {
  const axes: Axis[] = [];
  for (const [name, parameter] of inConditionOrder(parameters)) {
    const { encoding } = domainOf(parameter);
    const conditions = Object.entries(parameter.when ?? {}).map(([other, values]) => {
      const axis = axes.findIndex((earlier) => earlier.name === other);
      return { axis, among: axis < 0 ? [] : values.map((value) => coordinateOf(axes[axis]!, value)) };
    });
    encoding?.scales.forEach((scale, part) => {
      const first = scale.positionOf(scale.valueAt(0));
      const span = scale.positionOf(scale.valueAt(1)) - first;
      const ordered = scale.ordered && scale.count > 1;
      const levels = scale.count;
      const isSwitch = levels === 2 && (ordered || scale.valueAtLevel(1) === true);
      const axis = { name, encoding, part, scale, ordered, levels, isSwitch, first, span, conditions };
      axes.push(narrowedAxis(axis, own(narrowings, name)));
    });
  }
  return axes;
}

function narrowedAxis(axis: Axis, narrowing: Narrowing | undefined): Axis {
  if (!narrowing) return axis;
  const at = (value: Json): number => coordinateOf(axis, value);
  if ('choices' in narrowing) return { ...axis, narrowing, allowed: narrowing.choices.map(at) };
  return { ...axis, narrowing, allowed: { low: at(narrowing.low), high: at(narrowing.high) } };
}

function coordinateOf({ scale, ordered, levels, first, span }: Axis, value: Json): number {
  if (levels === 1) return 0;
  const position = scale.positionOf(value);
  // The coordinate is clamped, since a config that failed validation can be out of range.
  return ordered ? Math.min(1, Math.max(0, (position - first) / span)) : Math.floor(position * levels);
}

function valueOf({ scale, ordered, first, span, narrowing, allowed }: Axis, coordinate: number): Json {
  // A narrowing's bounds are returned as the user gave them, since converting a coordinate would round them.
  if (narrowing && 'low' in narrowing && allowed && 'low' in allowed) {
    if (coordinate === allowed.low) return narrowing.low;
    if (coordinate === allowed.high) return narrowing.high;
  }
  if (!ordered) return scale.valueAtLevel(coordinate);
  return scale.valueAt(coordinate <= 0 || coordinate >= 1 ? coordinate : first + coordinate * span);
}

export function siteOf(axes: readonly Axis[], config: Config): Site {
  return axes.map((axis) => {
    const value = own(config, axis.name);
    return value === undefined ? NaN : coordinateOf(axis, axis.encoding.partOf(value, axis.part));
  });
}

/** The config at a site that `repairSite` gave, with its keys in the problem's order. */
export function configOf(parameters: Parameters, axes: readonly Axis[], site: Site): Config {
  const values = new Map<string, Json>();
  axes.forEach(({ name, encoding, part }, start) => {
    if (part > 0 || Number.isNaN(site[start])) return;
    const parts = encoding.scales.map((_, index) => valueOf(axes[start + index]!, site[start + index]!));
    values.set(name, encoding.join(parts));
  });
  return mapValues(parameters, (_, name) => values.get(name));
}

/** The allowed coordinate that is closest. */
export function closestCoordinate(axis: Axis, coordinate: number): number {
  if (axis.levels === Infinity) return Math.min(1, Math.max(0, coordinate));
  return coordinateOf(axis, valueOf(axis, coordinate));
}

/** Makes a site valid: clears inactive coordinates, draws missing ones, and applies the narrowings. */
export function repairSite(axes: readonly Axis[], coordinates: Site, random: Random): Site {
  const site: number[] = [];
  axes.forEach((axis, index) => {
    const active = axis.conditions.every((condition) => condition.among.includes(site[condition.axis]!));
    const given = coordinates[index] ?? NaN;
    site.push(
      !active
        ? NaN
        : Number.isNaN(given)
          ? randomCoordinate(axis, random)
          : withinNarrowing(axis, given, random),
    );
  });
  return site;
}

function withinNarrowing(axis: Axis, coordinate: number, random: Random): number {
  const { allowed } = axis;
  if (!allowed) return coordinate;
  if ('low' in allowed) return Math.min(allowed.high, Math.max(allowed.low, coordinate));
  return allowed.includes(coordinate) ? coordinate : randomCoordinate(axis, random);
}

function randomCoordinate(axis: Axis, random: Random): number {
  const { allowed } = axis;
  if (allowed)
    return 'low' in allowed
      ? closestCoordinate(axis, allowed.low + random() * (allowed.high - allowed.low))
      : allowed[Math.floor(random() * allowed.length)]!;
  if (!axis.ordered) return Math.floor(random() * axis.levels);
  return closestCoordinate(axis, (random() - axis.first) / axis.span);
}

export function randomSite(axes: readonly Axis[], random: Random): Site {
  return repairSite(axes, [], random);
}
