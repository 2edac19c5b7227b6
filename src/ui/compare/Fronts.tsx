import { useId, useMemo, type ReactNode } from 'react';
import type { ComparedRuns, RunAtGeneration } from '../../analysis/differences';
import { axisName } from '../../formats/chart/axes';
import { dotsOf, isInFrame, type Dot, type Frame } from '../../formats/chart/frame';
import { areaOf, boxPath, idNear, marksAt, ring, staircaseOf, type Plot } from '../../formats/chart/plot';
import { FitAxesButton } from '../chart/AxisPickers';
import { Highlights } from '../chart/Highlights';
import { LegendItem } from '../chart/LegendItem';
import { Clipped, PlotAxes, plotIn } from '../chart/PlotAxes';
import { pixelUnder } from '../chart/use-drag';
import { useSize } from '../chart/use-size';
import { AsTable } from '../controls/figures/AsTable';
import { formatNumber } from '../controls/format';
import { LimitLines } from '../requirements/RequirementsLayer';
import type { Moment } from '../run/moment';
import { hover, select } from '../run/view';

interface Props extends ComparedRuns {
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
  const sameRun = from.state.id === to.state.id;
  const hasAreas = frame.x.goal && frame.y.goal;
  const mayHaveLost = !sameRun || from.record.generation > to.record.generation;
  const { objectives } = to.state.problem;
  const rows = (side: string, { record }: RunAtGeneration): ReactNode[][] =>
    record.front.map(({ id, objectives: values }) => [
      side,
      id,
      ...objectives.map(({ name }) => formatNumber(values[name] ?? NaN)),
    ]);
  const remark = remarkOn({ from, to });
  const chart = (shown: readonly ('A' | 'B')[]): ReactNode => (
    <Chart key={shown.join()} {...{ before, after, frame, moment, sameRun, shown }} />
  );
  return (
    <>
      <div className={apart ? 'two-charts' : undefined}>
        {apart ? [chart(['A']), chart(['B'])] : chart(['A', 'B'])}
      </div>
      <ul className="legend figures">
        <LegendItem mark="before">A ({before.length})</LegendItem>
        <LegendItem mark="front">B ({after.length})</LegendItem>
        {hasAreas && (
          <LegendItem mark="gained">
            Gained by B{objectives.length > 2 && ', in these two objectives'}
          </LegendItem>
        )}
        {hasAreas && mayHaveLost && <LegendItem mark="lost">Only A has it</LegendItem>}
        {remark && <li className="faint">{remark}</li>}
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

/** Why there is nothing to compare, if there is not. */
function remarkOn({ from, to }: ComparedRuns): string | null {
  if (from.record === to.record)
    return 'A and B are the same generation. Pick another generation or run for A.';
  if (from.record.frontSize > 0) return null;
  return from.state.revisions.length > 0
    ? 'Under the revised problem, A has no front. The Front view shows it as it was.'
    : 'A has no front yet.';
}

interface ChartProps extends Pick<Props, 'frame' | 'moment'> {
  readonly before: readonly Dot[];
  readonly after: readonly Dot[];
  /** Both are of this run, so either's members can be selected. */
  readonly sameRun: boolean;
  readonly shown: readonly ('A' | 'B')[];
}

function Chart({ before, after, frame, moment, sameRun, shown }: ChartProps): ReactNode {
  const [box, { width, height }] = useSize();
  const plot = useMemo(() => plotIn(frame, width, height), [frame, width, height]);
  const [withA, withB] = [shown.includes('A'), shown.includes('B')];
  const layers = [withB ? after : [], withA && sameRun ? before : []];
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
          <LimitLines plot={plot} />
          <svg className="layer">
            <Clipped plot={plot}>
              {withB && <AreaDifference className="gained" area={is} less={was} plot={plot} />}
              {withA && <AreaDifference className="lost" area={was} less={is} plot={plot} />}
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

interface AreaProps {
  readonly className: string;
  readonly area: string;
  readonly less: string;
  readonly plot: Plot;
}

/** The part of one area that another does not cover. */
export function AreaDifference({ className, area, less, plot }: AreaProps): ReactNode {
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
