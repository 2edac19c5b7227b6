import { memo, useId, type ReactNode } from 'react';
import { CartesianGrid, ScatterChart, XAxis, YAxis } from 'recharts';
import { boxPath, MARGIN, X_AXIS_HEIGHT, Y_AXIS_WIDTH, type Plot } from '../../formats/chart/plot';
import { formatTick, type Scale } from '../../formats/chart/scale';
import { axisTitle } from './axis-text';

const axisProps = ({ domain, ticks, log }: Scale) =>
  ({
    type: 'number',
    domain,
    ticks,
    scale: log ? 'log' : 'linear',
    tickFormatter: formatTick,
    tickLine: false,
    allowDataOverflow: true,
  }) as const;

const outlineOf = ({ width, height, x, y, xScale, yScale }: Plot): string =>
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
          label={{
            value: axisTitle(plot.y),
            angle: -90,
            position: 'insideLeft',
            offset: 8,
            style: { textAnchor: 'middle' },
          }}
        />
      </ScatterChart>
    );
  },
  (before, after) => outlineOf(before.plot) === outlineOf(after.plot),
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
