import { own } from '../../base/json';
import type { Values } from '../../problem/objectives';
import { resultNameOf, spanOn } from './axes';
import { clamped } from './extent';
import type { Coordinates, Dot, Frame } from './frame';

/** How far outside the axes a dot is put that lies beyond them, in pixels. */
const OVERHANG = 7;

export type Pixel = readonly [left: number, top: number];
export type Edges = Readonly<Record<'left' | 'right' | 'top' | 'bottom', number>>;

/** A frame that is laid out in pixels. The edges are those of the area between the axes. */
export interface Plot extends Frame, Edges {
  readonly width: number;
  readonly height: number;
  readonly pixelOf: (coordinates: Coordinates) => Pixel;
  readonly coordinatesAt: (pixel: Pixel) => Coordinates;
}

export function plotOf(frame: Frame, width: number, height: number, margin: Edges): Plot {
  const { xScale, yScale } = frame;
  const { left, top } = margin;
  const right = width - margin.right;
  const bottom = height - margin.bottom;
  return {
    ...frame,
    width,
    height,
    left,
    right,
    top,
    bottom,
    pixelOf: ({ x, y }) => [
      clamped(left + xScale.share(x) * (right - left), left - OVERHANG, right + OVERHANG),
      clamped(bottom - yScale.share(y) * (bottom - top), top - OVERHANG, bottom + OVERHANG),
    ],
    coordinatesAt: ([across, down]) => ({
      x: xScale.share.invert((across - left) / (right - left)),
      y: yScale.share.invert((bottom - down) / (bottom - top)),
    }),
  };
}

/** The edge of what the dots dominate in two objectives, from one border to the other, as an SVG path. */
export function staircaseOf(dots: readonly Dot[], plot: Plot): string {
  if (!plot.x.goal || !plot.y.goal) return '';
  const xSign = plot.x.goal === 'max' ? -1 : 1;
  const ySign = plot.y.goal === 'max' ? -1 : 1;
  const corners: Dot[] = [];
  for (const dot of dots.toSorted((a, b) => xSign * (a.x - b.x) || ySign * (a.y - b.y))) {
    const last = corners.at(-1);
    if (!last || ySign * dot.y < ySign * last.y) corners.push(dot);
  }
  const steps = corners.map(plot.pixelOf);
  const [worstX, worstY] = worstCorner(plot);
  return steps[0] ? stepsThrough([[steps[0][0], worstY], ...steps], worstX) : '';
}

/** An SVG path that goes level from each pixel to the next, and on to `end`. */
export function stepsThrough([first, ...rest]: readonly Pixel[], end: number): string {
  return first ? `M${first.join()}${rest.map(([left, top]) => `H${left}V${top}`).join('')}H${end}` : '';
}

/** All that the dots dominate, as an SVG path. */
export function areaOf(dots: readonly Dot[], plot: Plot): string {
  const edge = staircaseOf(dots, plot);
  return edge && `${edge}V${worstCorner(plot)[1]}Z`;
}

function worstCorner({ x, y, left, right, top, bottom }: Plot): Pixel {
  return [
    x.goal === 'max' ? left - OVERHANG : right + OVERHANG,
    y.goal === 'max' ? bottom + OVERHANG : top - OVERHANG,
  ];
}

/** The part of the plot that keeps the limits on its objectives. Null if there is none on either. */
export function regionWithin(limits: Values, plot: Plot): Edges | null {
  const [x, y] = [plot.x, plot.y].map((axis) => {
    const limit = axis.goal && own(limits, resultNameOf(axis));
    return limit === undefined ? limit : spanOn(axis, [limit, limit])[0];
  });
  if (x === undefined && y === undefined) return null;
  const [across, down] = plot.pixelOf({ x: x ?? NaN, y: y ?? NaN });
  const { left, right, top, bottom } = plot;
  const region = { left, right, top, bottom };
  if (x !== undefined) region[plot.x.goal === 'max' ? 'left' : 'right'] = clamped(across, left, right);
  if (y !== undefined) region[plot.y.goal === 'max' ? 'bottom' : 'top'] = clamped(down, top, bottom);
  return region;
}

export function boxPath({ left, right, top, bottom }: Edges): string {
  return `M${left},${top}H${right}V${bottom}H${left}Z`;
}

/** The same shape at each dot, as one SVG path. */
export function marksAt(dots: readonly Dot[], plot: Plot, shape: string): string {
  return dots.map((dot) => `M${plot.pixelOf(dot).join()}${shape}`).join('');
}

export function ring(radius: number): string {
  const half = `a${radius},${radius} 0 1 0`;
  return `m${-radius},0${half} ${2 * radius},0${half} ${-2 * radius},0`;
}

/** How near the pointer must be to a dot, in pixels. */
const REACH = 20;

/** The candidate within reach of a pixel. Each layer wins over those after it. */
export function idNear(layers: readonly (readonly Dot[])[], plot: Plot, [left, top]: Pixel): number | null {
  // Most dots are ruled out by their value, which is quicker than working out their pixel.
  const low = left - REACH > plot.left ? plot.coordinatesAt([left - REACH, top]).x : -Infinity;
  const high = left + REACH < plot.right ? plot.coordinatesAt([left + REACH, top]).x : Infinity;
  const nearest = nearestIn(layers, REACH, (dot, depth) => {
    if (dot.x < low || dot.x > high) return Infinity;
    const [x, y] = plot.pixelOf(dot);
    return Math.hypot(x - left, y - top) + 2 * depth;
  });
  return nearest?.candidate.id ?? null;
}

/** The mark at the least distance, if that is under `reach`. `depth` is the position of the mark's layer. */
export function nearestIn<Mark>(
  layers: readonly (readonly Mark[])[],
  reach: number,
  distanceTo: (mark: Mark, depth: number) => number,
): Mark | null {
  let nearest: Mark | null = null;
  for (const [depth, marks] of layers.entries()) {
    for (const mark of marks) {
      const distance = distanceTo(mark, depth);
      if (distance < reach) [nearest, reach] = [mark, distance];
    }
  }
  return nearest;
}
