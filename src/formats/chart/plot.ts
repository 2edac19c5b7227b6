import { own } from '../../base/json';
import { frontOf } from '../../pareto/dominance';
import type { Values } from '../../problem/objectives';
import type { Dot, Frame } from './frame';
import { shareOf, valueAtShare } from './scale';

export const MARGIN = { top: 14, right: 20, bottom: 4, left: 4 };
export const Y_AXIS_WIDTH = 68;
export const X_AXIS_HEIGHT = 46;
/** How far outside the axes a point is put that lies beyond them. */
const OVERHANG = 7;

export type Pixel = readonly [left: number, top: number];
type Sides = Readonly<Record<'left' | 'right' | 'top' | 'bottom', number>>;

/** Where Recharts puts the plot, so that the canvas and the overlays line up with it. */
export interface Plot extends Frame, Sides {
  readonly width: number;
  readonly height: number;
  readonly pixelOf: (dot: Pick<Dot, 'x' | 'y'>) => Pixel;
  readonly valuesAt: (pixel: Pixel) => Pick<Dot, 'x' | 'y'>;
}

const WITH_AXES: Sides = {
  ...MARGIN,
  left: MARGIN.left + Y_AXIS_WIDTH,
  bottom: MARGIN.bottom + X_AXIS_HEIGHT,
};

export function plotOf(frame: Frame, width: number, height: number, margin = WITH_AXES): Plot {
  const { xScale, yScale } = frame;
  const { left, top } = margin;
  const [right, bottom] = [width - margin.right, height - margin.bottom];
  return {
    ...{ ...frame, width, height, left, right, top, bottom },
    pixelOf: ({ x, y }) => [
      clamped(left + shareOf(xScale, x) * (right - left), left - OVERHANG, right + OVERHANG),
      clamped(bottom - shareOf(yScale, y) * (bottom - top), top - OVERHANG, bottom + OVERHANG),
    ],
    valuesAt: ([across, down]) => ({
      x: valueAtShare(xScale, (across - left) / (right - left)),
      y: valueAtShare(yScale, (bottom - down) / (bottom - top)),
    }),
  };
}

/** What has no place, as zero on a log scale, goes to the low end. */
export function clamped(value: number, low: number, high: number): number {
  return value > low ? Math.min(high, value) : low;
}

/** The edge of what the dots dominate in two objectives, from one border to the other, as an SVG path. */
export function staircaseOf(dots: readonly Dot[], plot: Plot): string {
  const { x, y } = plot;
  if (!x.goal || !y.goal) return '';
  const points = dots.map((dot) => [x.goal === 'max' ? -dot.x : dot.x, y.goal === 'max' ? -dot.y : dot.y]);
  const steps = frontOf(points)
    .flatMap((index) => dots[index] ?? [])
    .sort((a, b) => (x.goal === 'max' ? b.x - a.x : a.x - b.x))
    .map(plot.pixelOf);
  const [worstX, worstY] = worstCorner(plot);
  const [first] = steps;
  return first ? stepsThrough([[first[0], worstY], ...steps], worstX) : '';
}

/** Level from each pixel to the next, and on to `end`, as an SVG path. */
export function stepsThrough([first, ...rest]: readonly Pixel[], end: number): string {
  return first ? `M${first.join()}${rest.map(([left, top]) => `H${left}V${top}`).join('')}H${end}` : '';
}

/** All that the dots dominate. */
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
export function regionWithin(limits: Values, plot: Plot): Sides | null {
  const [x, y] = [plot.x, plot.y].map(({ name, goal }) => goal && own(limits, name));
  if (x === undefined && y === undefined) return null;
  const [across, down] = plot.pixelOf({ x: x ?? NaN, y: y ?? NaN });
  const { left, right, top, bottom } = plot;
  return {
    ...{ left, right, top, bottom },
    ...(x !== undefined && { [plot.x.goal === 'max' ? 'left' : 'right']: clamped(across, left, right) }),
    ...(y !== undefined && { [plot.y.goal === 'max' ? 'bottom' : 'top']: clamped(down, top, bottom) }),
  };
}

export function boxPath({ left, right, top, bottom }: Sides): string {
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

/** The candidate within reach of a pixel. Each layer wins over those after it. */
export function idNear(layers: readonly (readonly Dot[])[], plot: Plot, [left, top]: Pixel): number | null {
  let nearest: number | null = null;
  let least = 20;
  for (const [depth, dots] of layers.entries()) {
    for (const dot of dots) {
      const [x, y] = plot.pixelOf(dot);
      const distance = Math.abs(x - left) < least ? Math.hypot(x - left, y - top) + 2 * depth : Infinity;
      if (distance < least) [nearest, least] = [dot.candidate.id, distance];
    }
  }
  return nearest;
}

export function generationColour(age: number): string {
  return `color-mix(in oklab, var(--generation-last) ${Math.round(100 * Math.min(1, age))}%, var(--generation-first))`;
}
