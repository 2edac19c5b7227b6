import { memo, type ReactNode } from 'react';
import { CartesianGrid, Scatter, ScatterChart, XAxis, YAxis, type ScatterShapeProps } from 'recharts';
import { axisTitle } from './axes';
import {
  generationColour,
  MARGIN,
  staircaseOf,
  worstCorner,
  X_AXIS_HEIGHT,
  Y_AXIS_WIDTH,
  type Plot,
} from './plot';
import { formatTick, type Scale } from '../../formats/chart/scale';
import type { Dot, Scene, Whisker } from './scene';

const axisProps = ({ domain, ticks, log }: Scale) =>
  ({
    type: 'number',
    domain,
    ticks,
    scale: log ? 'log' : 'linear',
    tickFormatter: formatTick,
    tickLine: false,
  }) as const;

/** The axes, the front, and the earlier fronts behind it. */
export const FrontLayer = memo(function FrontLayer({ scene, plot }: { scene: Scene; plot: Plot }): ReactNode {
  const { options, xScale, yScale, third } = scene;
  const member = ({ cx, cy, payload }: ScatterShapeProps): ReactNode => {
    const { candidate } = payload as Dot;
    return (
      <circle
        className="front-dot"
        data-id={candidate.id}
        cx={cx}
        cy={cy}
        r={third ? 3.5 + 5.5 * third.meritOf(candidate) ** 2 : 5}
      />
    );
  };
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
        {...axisProps(xScale)}
        label={{ value: axisTitle(options.x), position: 'insideBottom', offset: 4 }}
      />
      <YAxis
        dataKey="y"
        width={Y_AXIS_WIDTH}
        {...axisProps(yScale)}
        label={{
          value: axisTitle(options.y),
          angle: -90,
          position: 'insideLeft',
          offset: 8,
          style: { textAnchor: 'middle' },
        }}
      />
      <Outlines scene={scene} plot={plot} />
      <Scatter data={scene.front} shape={member} isAnimationActive={false} />
    </ScatterChart>
  );
});

function Outlines({ scene, plot }: { scene: Scene; plot: Plot }): ReactNode {
  const { staircase, ghosts, pinned, front } = scene;
  const outline = (dots: readonly Dot[]): string => (staircase ? staircaseOf(dots, scene, plot) : '');
  const marks = (dots: readonly Dot[], shape: string): string =>
    dots.map((dot) => `M${plot.pixelOf(dot).join()}${shape}`).join('');
  const whisker = ([from, to]: Whisker): string => {
    const cap = from.x === to.x ? 'm-3,0h6m-3,0' : 'm0,-3v6m0,-3';
    return `M${plot.pixelOf(from).join()}${cap}L${plot.pixelOf(to).join()}${cap}`;
  };
  const current = new Set(front.map(({ candidate }) => candidate.id));
  const ring = 'm-4.5,0a4.5,4.5 0 1 0 9,0a4.5,4.5 0 1 0 -9,0';
  return (
    <g>
      {outline(front) && (
        <path className="front-area" d={`${outline(front)}V${worstCorner(scene, plot)[1]}Z`} />
      )}
      {ghosts.map(({ generation, age, dots }) => (
        <path
          key={generation}
          className="ghost"
          data-generation={generation}
          style={{ stroke: generationColour(age) }}
          d={
            outline(dots) ||
            marks(
              dots.filter(({ candidate }) => !current.has(candidate.id)),
              ring,
            )
          }
        />
      ))}
      <path className="front-line" d={outline(front)} />
      {scene.whiskers.length > 0 && <path className="whiskers" d={scene.whiskers.map(whisker).join('')} />}
      {pinned.length > 0 && (
        <g className="pinned">
          <path className="pinned-line" d={outline(pinned)} />
          <path d={marks(pinned, 'm0,-7.5l7.5,7.5l-7.5,7.5l-7.5,-7.5z')} />
        </g>
      )}
    </g>
  );
}
