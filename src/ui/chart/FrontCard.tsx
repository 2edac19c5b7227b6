import { useMemo, useState, type KeyboardEvent, type MouseEvent, type ReactNode } from 'react';
import { counted } from '../../problem/wording';
import type { RunState } from '../../run/state';
import type { Moment } from '../run/moment';
import { hover, select, useView } from '../run/view';
import { axesOf, defaultAxes } from './axes';
import { AxisPicker } from './AxisPicker';
import { Crowd } from './Crowd';
import { FrontLayer } from './FrontLayer';
import { GenerationSlider } from './GenerationSlider';
import { Highlights } from './Highlights';
import { Legend } from './Legend';
import { dotNear, plotOf } from './plot';
import { logAdvice, sceneOf, type ChartOptions } from './scene';
import { useSize } from './use-size';
import './chart.css';

/** A null scale is chosen from the data. */
type Wanted = Omit<ChartOptions, 'logX' | 'logY'> & Readonly<Record<'logX' | 'logY', boolean | null>>;

/** The Pareto chart with its axes' pickers, its legend and the generation slider. `axisChoice` replaces the pickers. */
export function FrontCard({ moment, axisChoice }: { moment: Moment; axisChoice?: ReactNode }): ReactNode {
  const { state, record } = moment;
  const axes = useMemo(() => axesOf(state.problem), [state.problem]);
  const [wanted, setOptions] = useState<Wanted>({
    ...defaultAxes(axes),
    logX: null,
    logY: null,
    showAll: false,
  });
  const pinned = useView((view) => view.pinned);
  const [frame, { width, height }] = useSize();
  const [xLog, yLog] = useMemo(
    () => [logAdvice(wanted.x, state), logAdvice(wanted.y, state)] as const,
    [wanted, state],
  );
  const ticks = width < 520 ? 5 : 9;
  const scene = useMemo(() => {
    const logs = {
      logX: xLog.possible && (wanted.logX ?? xLog.advised),
      logY: yLog.possible && (wanted.logY ?? yLog.advised),
    };
    return sceneOf(moment, axes, { ...wanted, ...logs }, pinned, ticks);
  }, [moment, axes, wanted, xLog, yLog, pinned, ticks]);
  const plot = useMemo(() => plotOf(scene, width, height), [scene, width, height]);
  const { x, y, logX, logY } = scene.options;

  const idAt = ({ currentTarget, clientX, clientY }: MouseEvent): number | null => {
    const box = currentTarget.getBoundingClientRect();
    return dotNear(scene, plot, clientX - box.left, clientY - box.top)?.candidate.id ?? null;
  };
  const walkTheFront = (event: KeyboardEvent): void => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const ids = scene.front.toSorted((a, b) => a.x - b.x).map(({ candidate }) => candidate.id);
    const from = ids.indexOf(useView.getState().selected ?? record?.best?.id ?? -1);
    select(ids[Math.min(ids.length - 1, Math.max(0, from + step))] ?? null);
  };

  return (
    <section className="card front-card" aria-label="Pareto front">
      <div className="chart-head">
        <h2>Pareto front</h2>
        {axisChoice ?? (
          <div className="axis-pickers">
            <AxisPicker
              name="X"
              {...{ axes, axis: x, log: logX, canBeLog: xLog.possible }}
              onChange={(axis, log) =>
                setOptions({ ...wanted, x: axis, logX: log, ...(axis === y && { y: x, logY: logX }) })
              }
            />
            <AxisPicker
              name="Y"
              {...{ axes, axis: y, log: logY, canBeLog: yLog.possible }}
              onChange={(axis, log) =>
                setOptions({ ...wanted, y: axis, logY: log, ...(axis === x && { x: y, logX: logY }) })
              }
            />
          </div>
        )}
      </div>
      <div
        ref={frame}
        className="chart-frame"
        role="group"
        tabIndex={0}
        aria-label={`${y.name} against ${x.name}, with ${counted(scene.front.length, 'candidate')} on the front. The arrow keys walk along it, and the table below has the same data.`}
        onPointerMove={(event) => hover(idAt(event))}
        onPointerLeave={() => hover(null)}
        onClick={(event) => select(idAt(event))}
        onKeyDown={walkTheFront}
      >
        {moment.front.length === 0 && <p className="empty">{whyEmpty(state)}</p>}
        {moment.front.length > 0 && width > 0 && (
          <>
            <Crowd dots={scene.dominated} plot={plot} />
            <FrontLayer scene={scene} plot={plot} />
            <Highlights
              scene={scene}
              plot={plot}
              best={record?.best?.id}
              objectives={state.problem.objectives}
              evolving={state.evolution !== null}
            />
          </>
        )}
      </div>
      <Legend scene={scene} moment={moment} onShowAll={(showAll) => setOptions({ ...wanted, showAll })} />
      <GenerationSlider moment={moment} />
    </section>
  );
}

function whyEmpty({ front, failed, stop, evolution }: RunState): string {
  if (evolution) return 'The front appears here once the seed has been validated.';
  if (front.length > 0) return 'Nothing was valid yet in this generation. Move the slider to a later one.';
  if (failed.length > 0)
    return `${counted(failed.length, 'candidate')} failed, and none is valid yet. The Failures tab below says why.`;
  if (stop?.reason === 'waiting') return 'The front appears here with the first results that you enter.';
  return stop
    ? 'Nothing has been measured. The front appears here once the run goes on.'
    : 'The front appears here with the first valid candidate.';
}
