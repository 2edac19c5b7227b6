import { memo, useId, type ReactNode } from 'react';
import { CartesianGrid, ScatterChart, XAxis, YAxis } from 'recharts';
import type { Frame } from '../../formats/chart/frame';
import { boxPath, plotOf, type Plot } from '../../formats/chart/plot';
import { formatTick, widestTick, type ChartScale } from '../../formats/chart/scale';
import { axisTitle } from './axis-text';

const MARGIN = { top: 14, bottom: 4, left: 4 };
const X_AXIS_HEIGHT = 46;
/** The upright title, with the gaps on both sides of the ticks. */
const TITLE_ROOM = 32;
const UPRIGHT = { offset: 8, angle: -90, position: 'insideLeft', style: { textAnchor: 'middle' } } as const;

/** Below this width, a chart has fewer ticks and tighter margins. */
export const NARROW_CHART = 560;

/** Lays a frame out with room for its ticks. A wide chart keeps some to spare, so that it seldom shifts during a run. */
export function plotIn(frame: Frame, width: number, height: number): Plot {
  const isNarrow = width < NARROW_CHART;
  return plotOf(frame, width, height, {
    top: MARGIN.top,
    right: isNarrow ? 12 : 20,
    bottom: MARGIN.bottom + X_AXIS_HEIGHT,
    left: MARGIN.left + TITLE_ROOM + Math.max(isNarrow ? 0 : 36, widestTick(frame.yScale, 11)),
  });
}

/** The props that make an axis of Recharts show a scale. */
export const axisProps = ({ domain, ticks, log }: ChartScale) =>
  ({
    type: 'number',
    domain,
    ticks,
    scale: log ? 'log' : 'linear',
    tickFormatter: formatTick,
    tickLine: false,
    allowDataOverflow: true,
  }) as const;

const appearanceOf = ({ width, height, x, y, xScale, yScale }: Plot): string =>
  JSON.stringify([width, height, axisTitle(x), axisTitle(y), xScale, yScale]);

/** The grid and the axes. Recharts takes a tenth of a second for 200 marks, so those are layers above it. */
export const PlotAxes = memo(
  function PlotAxes({ plot }: { plot: Plot }): ReactNode {
    return (
      <ScatterChart
        className="layer"
        width={plot.width}
        height={plot.height}
        margin={{ ...MARGIN, right: plot.width - plot.right }}
        accessibilityLayer={false}
      >
        <CartesianGrid />
        <XAxis
          dataKey="x"
          height={X_AXIS_HEIGHT}
          {...axisProps(plot.xScale)}
          label={{ value: axisTitle(plot.x), position: 'insideBottom', offset: 4 }}
        />
        <YAxis
          dataKey="y"
          width={plot.left - MARGIN.left}
          {...axisProps(plot.yScale)}
          label={{ value: axisTitle(plot.y), ...UPRIGHT }}
        />
      </ScatterChart>
    );
  },
  (before, after) => appearanceOf(before.plot) === appearanceOf(after.plot),
);

/** Cuts its children off at the axes. */
export function Clipped({ plot, children }: { plot: Plot; children: ReactNode }): ReactNode {
  const id = useId();
  return (
    <>
      <clipPath id={id}>
        <path d={boxPath(plot)} />
      </clipPath>
      <g clipPath={`url(#${id})`}>{children}</g>
    </>
  );
}
