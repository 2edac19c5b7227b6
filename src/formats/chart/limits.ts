import { describeRequirement } from '../../problem/requirements';
import type { Dot } from './frame';
import { textAt } from './markup';
import { boxPath, marksAt, ring, type Plot } from './plot';

/** One limit of a requirement on a plot's axis, in pixels. */
export interface LimitLine {
  /** The line, and the side of it that misses the requirement, as SVG paths. */
  readonly line: string;
  readonly outside: string;
  readonly label: {
    readonly text: string;
    readonly x: number;
    readonly y: number;
    readonly anchor: 'start' | 'end';
  };
}

/** About the width of a label's character, in pixels. */
const CHARACTER = 7;

/** The limits on the plot's two axes that are in view. */
export function limitLinesOf(plot: Plot): LimitLine[] {
  const { left, right, top, bottom } = plot;
  return (['x', 'y'] as const).flatMap((side) =>
    (['min', 'max'] as const).flatMap((end): LimitLine | [] => {
      const { name, requirement } = plot[side];
      const limit = requirement?.[end];
      if (limit === undefined || !plot[`${side}Scale`].includes(limit)) return [];
      const text = describeRequirement({ name, [end]: limit });
      const [x, y] = plot.pixelOf({ x: limit, y: limit });
      if (side === 'y') {
        const isAbove = end === 'max' ? y > top + 20 : y > bottom - 20;
        return {
          line: `M${left},${y}H${right}`,
          outside: boxPath({ ...plot, [end === 'max' ? 'bottom' : 'top']: y }),
          label: { text, x: right - 6, y: isAbove ? y - 6 : y + 15, anchor: 'end' },
        };
      }
      // A label stands on the side that misses the requirement, unless there is no room for it there.
      const width = CHARACTER * text.length + 6;
      const isRight = end === 'max' ? x + width < right : x - width < left;
      return {
        line: `M${x},${top}V${bottom}`,
        outside: boxPath({ ...plot, [end === 'max' ? 'left' : 'right']: x }),
        label: { text, x: x + (isRight ? 6 : -6), y: top + 14, anchor: isRight ? 'start' : 'end' },
      };
    }),
  );
}

const WARM = '#b2440c';

/** The limits' lines, and a ring for each candidate that misses a requirement, for a chart in a file. */
export function requirementsAsSvg(plot: Plot, unmet: readonly Dot[]): string[] {
  const rings = new Set(unmet.map((dot) => marksAt([dot], plot, ring(unmet.length > 1000 ? 1.8 : 3.2))));
  return [
    ...limitLinesOf(plot).flatMap(({ line, outside, label }) => [
      `<path d="${outside}" fill="${WARM}" fill-opacity="0.04"/>`,
      `<path d="${line}" stroke="${WARM}" stroke-dasharray="5 4"/>`,
      textAt(label.x, label.y, label.text, `fill="${WARM}" font-weight="500" text-anchor="${label.anchor}"`),
    ]),
    ...(rings.size > 0
      ? [`<path d="${[...rings].join('')}" fill="none" stroke="${WARM}" stroke-opacity="0.7"/>`]
      : []),
  ];
}
