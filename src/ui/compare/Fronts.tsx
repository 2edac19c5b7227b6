import { useId, useMemo, type ReactNode } from 'react';
import type { RunAtGeneration } from '../../analysis/differences';
import { axisName } from '../../formats/chart/axes';
import { dotsOf, isInFrame, type Dot, type Frame } from '../../formats/chart/frame';
import {
  areaOf,
  boxPath,
  idNear,
  marksAt,
  plotOf,
  ring,
  staircaseOf,
  type Plot,
} from '../../formats/chart/plot';
import { FitAxesButton } from '../chart/AxisPickers';
import { Highlights } from '../chart/Highlights';
import { Clipped, PlotAxes } from '../chart/PlotAxes';
import { pixelUnder } from '../chart/use-drag';
import { useSize } from '../chart/use-size';
import { AsTable } from '../controls/AsTable';
import { formatNumber } from '../controls/format';
import type { Moment } from '../run/moment';
import { hover, select } from '../run/view';

interface Props {
  readonly from: RunAtGeneration;
  readonly to: RunAtGeneration;
  readonly frame: Frame;
  readonly moment: Moment;
  readonly apart: boolean;
}

/** Two fronts on the same axes, with the regions that only one of them dominates. */
export function Fronts({ from, to, frame, moment, apart }: Props): ReactNode {
  const [before, after] = useMemo(
    () => [dotsOf(frame, from.record.front), dotsOf(frame, to.record.front)],
    [frame, from, to],
  );
  const alone = from.state.id === to.state.id;
  const flat = frame.x.goal && frame.y.goal;
  const { objectives } = to.state.problem;
  const rows = (side: string, { record }: RunAtGeneration): ReactNode[][] =>
    record.front.map(({ id, objectives: values }) => [
      side,
      id,
      ...objectives.map(({ name }) => formatNumber(values[name] ?? NaN)),
    ]);
  const chart = (shown: readonly ('A' | 'B')[]): ReactNode => (
    <Chart key={shown.join()} {...{ before, after, frame, moment, alone, shown }} />
  );
  return (
    <>
      <div className={apart ? 'two-charts' : undefined}>
        {apart ? [chart(['A']), chart(['B'])] : chart(['A', 'B'])}
      </div>
      <ul className="legend figures">
        <li>
          <span className="key before" /> A ({before.length})
        </li>
        <li>
          <span className="key front" /> B ({after.length})
        </li>
        {flat && (
          <li>
            <span className="key gained" /> Gained by B{objectives.length > 2 && ', in these two objectives'}
          </li>
        )}
        {flat && (!alone || from.record.generation > to.record.generation) && (
          <li>
            <span className="key lost" /> Only A has it
          </li>
        )}
        <li>
          <FitAxesButton hidden={[...before, ...after].filter((dot) => !isInFrame(frame, dot)).length} />
        </li>
      </ul>
      <div className="fronts-table">
        <AsTable
          label="The two fronts"
          header={['side', '#', ...objectives.map(axisName)]}
          rows={() => [...rows('B', to), ...rows('A', from)]}
        />
      </div>
    </>
  );
}

interface ChartProps extends Pick<Props, 'frame' | 'moment'> {
  readonly before: readonly Dot[];
  readonly after: readonly Dot[];
  /** Both are of this run, so either's members can be selected. */
  readonly alone: boolean;
  readonly shown: readonly ('A' | 'B')[];
}

function Chart({ before, after, frame, moment, alone, shown }: ChartProps): ReactNode {
  const [box, { width, height }] = useSize();
  const plot = useMemo(() => plotOf(frame, width, height), [frame, width, height]);
  const [withA, withB] = [shown.includes('A'), shown.includes('B')];
  const layers = [withB ? after : [], withA && alone ? before : []];
  const [was, is] = [areaOf(before, plot), areaOf(after, plot)];
  const size = after.length > 150 ? 0.65 : 1;
  return (
    <div
      ref={box}
      className="chart-frame compare-frame"
      role="img"
      aria-label={`The front of ${shown.join(' and ')}`}
      onPointerMove={(event) => hover(idNear(layers, plot, pixelUnder(event)))}
      onPointerLeave={() => hover(null)}
      onClick={(event) => select(idNear(layers, plot, pixelUnder(event)))}
    >
      {width > 0 && (
        <>
          <PlotAxes plot={plot} />
          <svg className="layer">
            <Clipped plot={plot}>
              {withB && <Excess className="gained" area={is} less={was} plot={plot} />}
              {withA && <Excess className="lost" area={was} less={is} plot={plot} />}
              {withA && <path className="before-line" d={staircaseOf(before, plot)} />}
              {withB && <path className="front-line" d={staircaseOf(after, plot)} />}
            </Clipped>
            {withA && <path className="before-dots" d={marksAt(before, plot, ring(6.5 * size))} />}
            {withB && <path className="after-dots" d={marksAt(after, plot, ring(4.25 * size))} />}
          </svg>
          <Highlights {...{ layers, plot, moment }} radius={10} />
        </>
      )}
    </div>
  );
}

/** The part of one area that another does not cover. */
export function Excess({
  className,
  area,
  less,
  plot,
}: {
  className: string;
  area: string;
  less: string;
  plot: Plot;
}): ReactNode {
  const id = useId();
  const all = boxPath({ left: -10, top: -10, right: plot.width + 10, bottom: plot.height + 10 });
  return (
    <>
      <clipPath id={id}>
        <path d={all + less} clipRule="evenodd" />
      </clipPath>
      <path className={className} d={area} clipPath={`url(#${id})`} />
    </>
  );
}
