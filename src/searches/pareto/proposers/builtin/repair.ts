import type { Random } from '../../../../numeric/random';
import {
  closestCoordinate,
  coordinatesOf,
  polytopeIn,
  siteOf,
  valueAt,
  valuesAt,
  type Axis,
  type Site,
} from './surrogate/encoding';

/**
 * Makes a site valid. It clears inactive coordinates, draws missing ones, applies the narrowings, makes the parts of
 * each order or subset agree, and moves the site to the nearest one inside the linear constraints.
 */
export function repairSite(axes: readonly Axis[], coordinates: Site, random: Random): Site {
  return withinPolytope(axes, repairValues(axes, coordinates, random), 'nearest', random);
}

export function randomSite(axes: readonly Axis[], random: Random): Site {
  return withinPolytope(axes, repairValues(axes, [], random), 'redraw', random);
}

function withinPolytope(axes: readonly Axis[], site: Site, move: 'nearest' | 'redraw', random: Random): Site {
  const polytope = polytopeIn(axes);
  if (!polytope) return site;
  const values = valuesAt(axes, site);
  const inside = polytope[move](values, random);
  if (inside === values) return site;
  const moved = siteOf(axes, inside);
  // A value that has moved may switch another parameter on or off.
  return repairValues(
    axes,
    axes.map((axis, index) => (axis.polytope ? moved : site)[index]!),
    random,
  );
}

function repairValues(axes: readonly Axis[], coordinates: Site, random: Random): Site {
  const site: number[] = [];
  axes.forEach((axis, index) => {
    if (index < site.length) return;
    const { whole } = axis.encoding;
    const given = coordinates[index] ?? NaN;
    if (!axis.conditions.every((condition) => condition.holdsAt(site[condition.axis]!))) site.push(NaN);
    else if (whole) {
      const parts = axis.encoding.scales.map((_, part) => coordinates[index + part] ?? NaN);
      const value = parts.some(Number.isNaN) ? whole.draw(random) : valueAt(axes, coordinates, index);
      site.push(...coordinatesOf(axes, index, value));
    } else
      site.push(Number.isNaN(given) ? randomCoordinate(axis, random) : withinNarrowing(axis, given, random));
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
