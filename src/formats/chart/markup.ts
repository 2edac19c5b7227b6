import type { Plot } from './plot';
import { formatTick } from './scale';

/** Text for HTML or SVG, also inside an attribute. Characters that XML forbids are dropped. */
export function escaped(text: string): string {
  return text
    .replace(/[^\P{Cc}\t\n\r]|\p{Cs}|[\ufffe\uffff]/gu, '')
    .replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

/** Okabe and Ito's colours, after our own accent and grey. They stay apart with any colour vision. */
export const SERIES_COLOURS = [
  '#4f52d9',
  '#7b7e8a',
  '#d55e00',
  '#009e73',
  '#e69f00',
  '#56b4e9',
  '#cc79a7',
  '#0072b2',
];

/** The attributes of a heading or a label. */
export const STRONG = 'fill="#1b1c22" font-weight="600"';

/** A file that needs no style sheet, on white. */
export function svgOf(width: number, height: number, title: string, parts: readonly string[]): string {
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" width="${width}" height="${height}" role="img" font-family="system-ui, sans-serif" font-size="12" fill="#53555f">
<title>${escaped(title)}</title>
<rect width="${width}" height="${height}" fill="#fff"/>
${parts.join('\n')}
</svg>
`;
}

export function textAt(x: number, y: number, text: string, attributes = ''): string {
  return `<text x="${x.toFixed(1)}" y="${y.toFixed(1)}" ${attributes}>${escaped(text)}</text>`;
}

/** A tenth of a pixel is exact enough, and keeps a file small. */
export function inTenths(plot: Plot): Plot {
  const pixelOf: Plot['pixelOf'] = (coordinates) => {
    const [left, top] = plot.pixelOf(coordinates);
    return [Math.round(10 * left) / 10, Math.round(10 * top) / 10];
  };
  return { ...plot, pixelOf };
}

/** A line and a number for each tick. `suffix` follows the numbers of the vertical axis. */
export function gridAsSvg(
  { xScale, yScale, left, right, top, bottom, pixelOf }: Plot,
  suffix = '',
): string[] {
  return [
    ...xScale.ticks.map((tick) => {
      const [across] = pixelOf({ x: tick, y: NaN });
      const text = textAt(across, bottom + 18, formatTick(tick), 'text-anchor="middle"');
      return `<path d="M${across},${top}V${bottom}" stroke="#eeeef2"/>${text}`;
    }),
    ...yScale.ticks.map((tick) => {
      const [, down] = pixelOf({ x: NaN, y: tick });
      const text = textAt(left - 8, down + 4, formatTick(tick) + suffix, 'text-anchor="end"');
      return `<path d="M${left},${down}H${right}" stroke="#eeeef2"/>${text}`;
    }),
  ];
}
