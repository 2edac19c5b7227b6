import { memo, useId, type ReactNode } from 'react';
import { CartesianGrid, ScatterChart, XAxis, YAxis } from 'recharts';
import { boxPath, type Plot } from '../../formats/chart/plot';
import { formatTick, type ChartScale } from '../../formats/chart/scale';
import { axisTitle } from './axis-text';

const MARGIN = { top: 14, right: 20, bottom: 4, left: 4 };
const Y_AXIS_WIDTH = 68;
const X_AXIS_HEIGHT = 46;
const UPRIGHT = { offset: 8, angle: -90, position: 'insideLeft', style: { textAnchor: 'middle' } } as const;

/** Where Recharts puts the plot, so that the layers above it line up with its axes. */
export const PLOT_MARGIN = {
  ...MARGIN,
  left: MARGIN.left + Y_AXIS_WIDTH,
  bottom: MARGIN.bottom + X_AXIS_HEIGHT,
};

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
        margin={MARGIN}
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
          width={Y_AXIS_WIDTH}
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
