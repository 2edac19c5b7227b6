import { memo, type ReactNode } from 'react';
import { CartesianGrid, ScatterChart, XAxis, YAxis } from 'recharts';
import { allowsLog, bulkOf, clamped, extentOf } from '../../formats/chart/extent';
import { chartScale, scaleFor, ticksIn, type ChartScale } from '../../formats/chart/scale';
import { formatNumber } from '../controls/format';
import { axisProps } from '../chart/PlotAxes';
import { useSize } from '../chart/use-size';
import { hover, select, useView } from '../run/view';
import { ROLE_LABELS, type Line } from './lines';

const MARGIN = { top: 10, right: 16, bottom: 0, left: 0 };
const [AXIS_WIDTH, AXIS_HEIGHT] = [48, 44];
/** Values that span this ratio get a log scale, or the good curves would lie on top of each other. */
const LOG_RATIO = 15;

interface Props {
  readonly lines: readonly Line[];
  readonly steps: number;
  readonly name: string;
}

export function CurveChart({ lines, steps, name }: Props): ReactNode {
  const [box, { width, height }] = useSize();
  const selected = useView((view) => view.selected);
  const hovered = useView((view) => view.hovered);
  // The ends of the curves set the scale, so that a training that diverges does not flatten the others.
  const ends = bulkOf(lines.flatMap(({ points }) => [points[0]?.value ?? NaN, points.at(-1)?.value ?? NaN]));
  const extent = extentOf(ends);
  const log = allowsLog(ends) && extent !== null && extent[1] / extent[0] > LOG_RATIO;
  const scale = scaleFor(extent, log, log ? 9 : 5);
  const pixelOf = ({ step, value }: Line['points'][number]): readonly [number, number] => [
    AXIS_WIDTH + ((width - AXIS_WIDTH - MARGIN.right) * step) / steps,
    MARGIN.top + (height - AXIS_HEIGHT - MARGIN.top) * (1 - clamped(scale.share(value), 0, 1)),
  ];
  const draw = ({ id, role, points }: Line, marked = false): ReactNode => {
    const path = `M${points.map((point) => pixelOf(point).join()).join('L')}`;
    const last = points.at(-1) ?? { step: 0, value: NaN };
    const [left, top] = pixelOf(last);
    return (
      <g
        key={id}
        className={`curve ${marked ? 'marked' : role}`}
        data-id={id}
        onPointerEnter={() => hover(id)}
        onClick={() => select(id)}
      >
        <title>{`Candidate ${id}: ${name} ${formatNumber(last.value)} at step ${last.step} · ${ROLE_LABELS[role]}`}</title>
        <path className="reach" d={path} />
        <path d={path} />
        {(marked || role !== 'finished') && <circle cx={left} cy={top} r={role === 'stopped' ? 2.25 : 3} />}
        {(marked || role === 'running') && (
          <text x={left} y={Math.max(top - 8, 10)}>
            {id}
          </text>
        )}
      </g>
    );
  };
  return (
    <div ref={box} className="curve-frame" role="img" aria-label={`${name} by step, for each candidate`}>
      {width > 0 && (
        <>
          <Axes {...{ width, height, steps, scale }} />
          <svg className="layer" width={width} height={height} onPointerLeave={() => hover(null)}>
            {lines.map((line) => draw(line))}
            <g className="marked-curves">
              {lines.filter(({ id }) => id === selected || id === hovered).map((line) => draw(line, true))}
            </g>
          </svg>
        </>
      )}
    </div>
  );
}

interface AxesProps {
  readonly width: number;
  readonly height: number;
  readonly steps: number;
  readonly scale: ChartScale;
}

const Axes = memo(
  function Axes({ width, height, steps, scale }: AxesProps): ReactNode {
    const across = chartScale([0, steps], false, ticksIn([0, steps], width / 70).filter(Number.isInteger));
    return (
      <ScatterChart className="layer" {...{ width, height }} margin={MARGIN} accessibilityLayer={false}>
        <CartesianGrid vertical={false} />
        <XAxis
          dataKey="x"
          {...axisProps(across)}
          height={AXIS_HEIGHT}
          label={{ value: 'step', position: 'insideBottom', offset: 4 }}
        />
        <YAxis dataKey="y" {...axisProps(scale)} width={AXIS_WIDTH} axisLine={false} />
      </ScatterChart>
    );
  },
  (before, after) => JSON.stringify(before) === JSON.stringify(after),
);
