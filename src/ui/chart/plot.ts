import { shareOf } from '../../formats/chart/scale';
import type { Dot, Scene } from './scene';

export const MARGIN = { top: 14, right: 20, bottom: 4, left: 4 };
export const Y_AXIS_WIDTH = 68;
export const X_AXIS_HEIGHT = 46;

/** Where Recharts puts the plot, so that the canvas and the overlays line up with it. */
export interface Plot {
  readonly width: number;
  readonly height: number;
  readonly pixelOf: (dot: Pick<Dot, 'x' | 'y'>) => readonly [number, number];
}

export function plotOf({ xScale, yScale }: Scene, width: number, height: number): Plot {
  const left = MARGIN.left + Y_AXIS_WIDTH;
  const bottom = height - MARGIN.bottom - X_AXIS_HEIGHT;
  return {
    width,
    height,
    pixelOf: ({ x, y }) => [
      left + shareOf(xScale, x) * (width - MARGIN.right - left),
      bottom - shareOf(yScale, y) * (bottom - MARGIN.top),
    ],
  };
}

/** The edge of what a front dominates, from one border of the plot to the other, as an SVG path. */
export function staircaseOf(dots: readonly Dot[], scene: Scene, plot: Plot): string {
  const { x, y } = scene.options;
  const sorted = dots.toSorted((a, b) => (x.goal === 'max' ? b.x - a.x : a.x - b.x)).map(plot.pixelOf);
  const [worstX, worstY] = worstCorner(scene, plot);
  const [first] = sorted;
  if (!first || !y.goal) return '';
  return `M${first[0]},${worstY}${sorted.map(([left, top]) => `H${left}V${top}`).join('')}H${worstX}`;
}

export function worstCorner({ options, xScale, yScale }: Scene, plot: Plot): readonly [number, number] {
  return plot.pixelOf({
    x: xScale.domain[options.x.goal === 'max' ? 0 : 1],
    y: yScale.domain[options.y.goal === 'max' ? 0 : 1],
  });
}

/** The dot within reach of a pixel. Members of the front win over what lies beneath them. */
export function dotNear(scene: Scene, plot: Plot, left: number, top: number): Dot | null {
  let nearest: Dot | null = null;
  let least = 20;
  for (const [dots, handicap] of [
    [scene.front, 0],
    [scene.dominated, 2],
  ] as const) {
    for (const dot of dots) {
      const [x, y] = plot.pixelOf(dot);
      const distance = Math.hypot(x - left, y - top) + handicap;
      if (distance < least) [nearest, least] = [dot, distance];
    }
  }
  return nearest;
}

export function generationColour(age: number): string {
  return `color-mix(in oklab, var(--generation-last) ${Math.round(100 * Math.min(1, age))}%, var(--generation-first))`;
}
