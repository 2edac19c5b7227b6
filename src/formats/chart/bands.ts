import type { Band } from '../../analysis/comparison';
import { thinned } from '../../numeric/thinned';
import { inTenths, SERIES_COLOURS, STRONG, svgOf, textAt } from './markup';
import { ticksIn } from './scale';

export interface BandsPanel {
  readonly title: string;
  /** Their values are shares of 1. */
  readonly bands: readonly Band[];
}

/** About so many counts of evaluations at which to draw a curve, with the first and the last. */
export function plottedEvaluations(budget: number, most: number): number[] {
  const all = Array.from({ length: budget }, (_, index) => index + 1);
  return [...new Set([...thinned(all, most), budget])];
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
    const [left, top] = [(index % columns) * width + 48, head + Math.floor(index / columns) * height + 28];
    const budget = Math.max(1, ...bands.map(({ median }) => median.length));
    const x = (evaluations: number): number => left + ((width - 66) * evaluations) / budget;
    const y = (share: number): number => top + (height - 58) * (1 - Math.min(1.05, share));
    const line = (values: readonly number[]): string[] =>
      plottedEvaluations(values.length, 200).map((after) =>
        inTenths([x(after), y(values[after - 1] ?? 0)]).join(),
      );
    return [
      textAt(left, top - 10, title, STRONG),
      ...[0, 0.25, 0.5, 0.75, 1].flatMap((share) => [
        `<path d="M${x(0)},${y(share)}H${x(budget)}" stroke="#e4e4ea"/>`,
        textAt(left - 6, y(share) + 4, `${100 * share}%`, 'text-anchor="end"'),
      ]),
      ...ticksIn([0, budget], 4).map((tick) =>
        textAt(x(tick), y(0) + 16, String(tick), 'text-anchor="middle"'),
      ),
      ...bands
        .toReversed()
        .flatMap(({ name, median, low, high }) => [
          `<path d="M${[...line(high), ...line(low).reverse()].join('L')}Z" fill="${colourOf(name)}" opacity="0.13"/>`,
          `<path d="M${line(median).join('L')}" fill="none" stroke="${colourOf(name)}" stroke-width="1.75"/>`,
        ]),
    ];
  });
  return svgOf(columns * width, head + Math.ceil(panels.length / columns) * height, caption, [
    textAt(16, 20, caption, 'fill="#1b1c22"'),
    ...legend,
    ...charts,
  ]);
}
