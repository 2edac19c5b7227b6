import type { Band } from '../../analysis/comparison/curves';
import { thinned } from '../../numeric/thinned';
import { ORDER } from './axes';
import type { Frame } from './frame';
import { gridAsSvg, inTenths, SERIES_COLOURS, STRONG, svgOf, textAt } from './markup';
import { plotOf, type Pixel, type Plot } from './plot';
import { chartScale, ticksIn } from './scale';

export interface BandsPanel {
  readonly title: string;
  /** Their values are shares of 1. */
  readonly bands: readonly Band[];
}

const MOST_POINTS = 250;

/** The counts of evaluations at which a curve is drawn. They include the first and the last. */
export function plottedEvaluations(budget: number): number[] {
  const all = Array.from({ length: budget }, (_, index) => index + 1);
  return [...new Set([...thinned(all, MOST_POINTS), budget])];
}

/** Evaluations across, and the percentage of the best run's hypervolume up. */
export function bandsFrame(budget: number): Frame {
  return {
    x: { ...ORDER, name: 'evaluations' },
    y: { ...ORDER, name: 'hypervolume', unit: '%', goal: 'max' },
    xScale: chartScale([0, budget], false, ticksIn([0, budget], 6).filter(Number.isInteger)),
    yScale: chartScale([0, 100], false, [0, 25, 50, 75, 100]),
  };
}

/** A band's median line and the area of its middle half, as SVG paths. */
export function pathsOf({ median, low, high }: Band, plot: Plot): { line: string; area: string } {
  const pixelsOf = (shares: readonly number[]): Pixel[] =>
    plottedEvaluations(shares.length).map((x) => plot.pixelOf({ x, y: 100 * (shares[x - 1] ?? 0) }));
  return {
    line: `M${pixelsOf(median).join('L')}`,
    area: `M${[...pixelsOf(high), ...pixelsOf(low).reverse()].join('L')}Z`,
  };
}

/** Median curves with their bands, in a small chart for each panel. */
export function bandsAsSvg(panels: readonly BandsPanel[], caption: string): string {
  const columns = Math.min(3, panels.length);
  const [width, height] = columns === 1 ? [640, 360] : [320, 210];
  const names = [...new Set(panels.flatMap(({ bands }) => bands.map(({ name }) => name)))];
  const colourOf = (name: string): string =>
    SERIES_COLOURS[names.indexOf(name) % SERIES_COLOURS.length] ?? '';
  const inRow = Math.floor((columns * width) / 150);
  const head = 34 + 18 * Math.ceil(names.length / inRow);
  const legend = names.map((name, index) => {
    const [x, y] = [16 + 150 * (index % inRow), 40 + 18 * Math.floor(index / inRow)];
    return `<path d="M${x},${y - 4}h16" stroke="${colourOf(name)}" stroke-width="2.5"/>${textAt(x + 22, y, name)}`;
  });
  const charts = panels.flatMap(({ title, bands }, index) => {
    const budget = Math.max(1, ...bands.map(({ median }) => median.length));
    const plot = inTenths(
      plotOf(bandsFrame(budget), width, height, { left: 48, right: 18, top: 28, bottom: 30 }),
    );
    const curves = bands.toReversed().flatMap((band) => {
      const { line, area } = pathsOf(band, plot);
      return [
        `<path d="${area}" fill="${colourOf(band.name)}" opacity="0.13"/>`,
        `<path d="${line}" fill="none" stroke="${colourOf(band.name)}" stroke-width="1.75"/>`,
      ];
    });
    const corner = [(index % columns) * width, head + Math.floor(index / columns) * height];
    const heading = textAt(plot.left, plot.top - 10, title, STRONG);
    return [
      `<g transform="translate(${corner.join()})">`,
      heading,
      ...gridAsSvg(plot, '%'),
      ...curves,
      '</g>',
    ];
  });
  return svgOf(columns * width, head + Math.ceil(panels.length / columns) * height, caption, [
    textAt(16, 20, caption, 'fill="#1b1c22"'),
    ...legend,
    ...charts,
  ]);
}
