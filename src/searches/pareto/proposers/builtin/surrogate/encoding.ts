import { mapValues, own, type Json } from '../../../../../base/json';
import { mean } from '../../../../../numeric/paired';
import { randomFrom } from '../../../../../numeric/random';
import { inConditionOrder, meets } from '../../../../../problem/conditions';
import { polytopeOf, type Polytope } from '../../../../../problem/linear/polytope';
import { narrowed, type Narrowing, type Narrowings } from '../../../../../problem/narrowing';
import type { Condition, Encoding, ValueScale } from '../../../../../problem/parameters/contract';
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
  /** The problem's linear constraints, if they name this parameter. */
  readonly polytope?: Polytope;
  /** The coordinate around which the linear constraints gather its values, such as 0.1 for one share of ten. */
  readonly typical?: number;
  /** On the first axis of an order, the number of its items. */
  readonly orderLength?: number;
  /** The earlier axes that its `when` names, and whether each holds at a coordinate. */
  readonly conditions: readonly {
    readonly axis: number;
    readonly holdsAt: (coordinate: number) => boolean;
  }[];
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
export function axesOf(
  parameters: Parameters,
  narrowings: Narrowings = {},
  constraints: readonly string[] = [],
): Axis[] {
  const polytope = polytopeOf(narrowed(parameters, narrowings), constraints);
  const axes: Axis[] = [];
  for (const [name, parameter] of inConditionOrder(parameters)) {
    const { encoding, items } = domainOf(parameter);
    const conditions = Object.entries(parameter.when ?? {}).map(([other, condition]) => {
      const axis = axes.findIndex((earlier) => earlier.name === other);
      return { axis, holdsAt: axis < 0 ? () => false : conditionOn(axes[axis]!, condition) };
    });
    encoding?.scales.forEach((scale, part) => {
      const first = scale.positionOf(scale.valueAt(0));
      const span = scale.positionOf(scale.valueAt(1)) - first;
      const ordered = scale.ordered && scale.count > 1;
      const levels = scale.count;
      const isSwitch = levels === 2 && (ordered || scale.valueAtLevel(1) === true);
      const layout = { scale, ordered, levels, first, span };
      const narrowing = own(narrowings, name);
      const isTied = polytope.names.has(name);
      const drawn = isTied && ordered && !narrowing ? polytope.examples() : [];
      const coordinates = drawn.map((config) => coordinateOf(layout, config[name]!));
      // Every axis is made by this one literal, without a spread. The search is twice as fast if all have one shape.
      axes.push({
        name,
        encoding,
        part,
        scale,
        ordered,
        levels,
        isSwitch,
        first,
        span,
        conditions,
        narrowing,
        allowed: narrowing && allowedBy(narrowing, layout),
        polytope: isTied ? polytope : undefined,
        typical: coordinates.length > 0 ? mean(coordinates) : undefined,
        orderLength: items?.ordered && part === 0 ? items.listed.length : undefined,
      });
    });
  }
  return axes;
}

export function polytopeIn(axes: readonly Axis[]): Polytope | undefined {
  return axes.find((axis) => axis.polytope)?.polytope;
}

function conditionOn(axis: Axis, condition: Condition): (coordinate: number) => boolean {
  if (!Array.isArray(condition))
    return (coordinate) => !Number.isNaN(coordinate) && meets(condition, valueOf(axis, coordinate));
  const among = condition.map((value) => coordinateOf(axis, value));
  return (coordinate) => among.includes(coordinate);
}

type Layout = Pick<Axis, 'scale' | 'ordered' | 'levels' | 'first' | 'span'>;

function allowedBy(narrowing: Narrowing, layout: Layout): Axis['allowed'] {
  const at = (value: Json): number => coordinateOf(layout, value);
  return 'choices' in narrowing
    ? narrowing.choices.map(at)
    : { low: at(narrowing.low), high: at(narrowing.high) };
}

function coordinateOf({ scale, ordered, levels, first, span }: Layout, value: Json): number {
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

/** The coordinates of one parameter's value, whose first axis is `start`. */
export function coordinatesOf(axes: readonly Axis[], start: number, value: Json): number[] {
  const { scales, partOf } = axes[start]!.encoding;
  return scales.map((_, part) => coordinateOf(axes[start + part]!, partOf(value, part)));
}

/** The value of the active parameter whose first axis is `start`. */
export function valueAt(axes: readonly Axis[], site: Site, start: number): Json {
  const { scales, join } = axes[start]!.encoding;
  return join(scales.map((_, part) => valueOf(axes[start + part]!, site[start + part]!)));
}

/** The values of the active parameters, in the order of the axes. */
export function valuesAt(axes: readonly Axis[], site: Site): Config {
  const entries: [string, Json][] = [];
  axes.forEach(({ name, part }, start) => {
    if (part === 0 && !Number.isNaN(site[start])) entries.push([name, valueAt(axes, site, start)]);
  });
  return Object.fromEntries(entries);
}

/** The config at a site that `repairSite` gave, with its keys in the problem's order. */
export function configOf(parameters: Parameters, axes: readonly Axis[], site: Site): Config {
  const rounded = valuesAt(axes, site);
  // A coordinate holds a number to about six digits, and an equality can need more.
  const values = polytopeIn(axes)?.nearest(rounded, randomFrom('config')) ?? rounded;
  return mapValues(parameters, (_, name) => own(values, name));
}

/** The allowed coordinate that is closest. */
export function closestCoordinate(axis: Axis, coordinate: number): number {
  if (axis.levels === Infinity) return Math.min(1, Math.max(0, coordinate));
  return coordinateOf(axis, valueOf(axis, coordinate));
}
