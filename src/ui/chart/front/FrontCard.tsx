import { useMemo, useState, type KeyboardEvent, type ReactNode } from 'react';
import { counted } from '../../../base/wording';
import { dotsOf, framedCandidates } from '../../../formats/chart/frame';
import { idNear } from '../../../formats/chart/plot';
import { isExcluded, isValid } from '../../../run/candidate';
import type { RunState } from '../../../run/state/state';
import { searchFor } from '../../../searches/table';
import { RequirementsLayer } from '../../requirements/RequirementsLayer';
import type { Moment } from '../../run/moment';
import { hover, select, useView } from '../../run/view';
import { AxisPickers } from '../AxisPickers';
import { Highlights } from '../Highlights';
import { PlotAxes, plotIn } from '../PlotAxes';
import { useBrushed } from '../brush';
import '../chart.css';
import { useDrag, type Drag } from '../use-drag';
import { useFrame } from '../use-frame';
import { useSize } from '../use-size';
import { DominatedLayer } from './DominatedLayer';
import { DraggedRegion } from './DraggedRegion';
import { FrontLayer } from './FrontLayer';
import { GenerationSlider } from './GenerationSlider';
import { Legend } from './Legend';
import { actOnKey } from './keys';
import { sceneOf } from './scene';

/** The Pareto chart with its axes' pickers, its legend and the generation slider. `axisChoice` replaces the pickers. */
export function FrontCard({ moment, axisChoice }: { moment: Moment; axisChoice?: ReactNode }): ReactNode {
  const { state, best } = moment;
  const pinned = useView((view) => view.pinned);
  const brushed = useBrushed(state);
  const [box, { width, height }] = useSize();
  const framed = useMemo(() => framedCandidates(state), [state]);
  const frame = useFrame(state.problem, framed, width);
  const all = useMemo(() => dotsOf(frame, framed.valid), [frame, framed]);
  const excluded = useMemo(() => dotsOf(frame, framed.excluded), [frame, framed]);
  const scene = useMemo(
    () => sceneOf(moment, frame, all, excluded, pinned),
    [moment, frame, all, excluded, pinned],
  );
  const plot = useMemo(() => plotIn(frame, width, height), [frame, width, height]);
  const layers = useMemo(() => [scene.front, scene.dominated, scene.unmet, scene.excluded], [scene]);
  const isEmpty = moment.front.length === 0 && !(moment.nearest && all.length > 0);
  const isBlank = state.stop !== null && framed.valid.length === 0;

  const [region, setRegion] = useState<{ drag: Drag; dropped: boolean } | null>(null);
  const pointer = useDrag({
    onHover: (pixel) => hover(pixel && !region ? idNear(layers, plot, pixel) : null),
    onClick: (pixel) => (region ? setRegion(null) : select(idNear(layers, plot, pixel))),
    onDrag: (drag) => setRegion({ drag, dropped: false }),
    onDrop: (drag) => setRegion({ drag, dropped: true }),
  });
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const closes = event.key === 'Escape' && region !== null;
    if (!closes && !actOnKey(event.key, scene.front, plot, useView.getState().selected ?? best?.id)) return;
    event.preventDefault();
    setRegion(null);
  };

  return (
    <section className={isBlank ? 'card front-card blank' : 'card front-card'} aria-label="Pareto front">
      <div className="row apart chart-head">
        <h2>
          {state.problem.objectives.length > 1 ? 'Pareto front' : 'Results'}
          {moment.history !== moment.wholeHistory && (
            <span className="faint"> before revision {state.revisions.length + 1}</span>
          )}
        </h2>
        {axisChoice ?? <AxisPickers problem={state.problem} frame={frame} />}
      </div>
      <div
        ref={box}
        className="chart-frame"
        role="group"
        tabIndex={0}
        aria-label={`${frame.y.name} against ${frame.x.name}, with ${counted(scene.front.length, 'candidate')} on the front. The arrow keys walk along it, plus and minus zoom, and the table of candidates has the same data.`}
        {...pointer}
        onPointerCancelCapture={() => setRegion(null)}
        onKeyDown={onKeyDown}
      >
        {isEmpty && <p className="empty">{whyEmpty(state)}</p>}
        {!isEmpty && width > 0 && (
          <>
            <PlotAxes plot={plot} />
            <RequirementsLayer unmet={scene.unmet} {...{ plot, brushed }} />
            <DominatedLayer {...{ scene, plot, brushed }} />
            <FrontLayer {...{ scene, plot, moment, brushed }} />
            <Highlights {...{ layers, plot, moment }} radius={scene.sizedBy ? 12 : 9.5} />
            <p className="card faint key-hint" aria-hidden>
              ← → walk along the front · + − zoom · 0 shows all
            </p>
            {region && <DraggedRegion {...region} plot={plot} state={state} onDone={() => setRegion(null)} />}
          </>
        )}
      </div>
      <Legend scene={scene} moment={moment} />
      <GenerationSlider moment={moment} />
    </section>
  );
}

function whyEmpty({ front, failed, stop, problem, candidates }: RunState): string {
  const { emptyFront } = searchFor(problem).words;
  if (emptyFront) return emptyFront;
  if (front.length > 0) return 'Nothing was valid yet in this generation. Move the slider to a later one.';
  if (candidates.some(isValid)) return 'No result has a value on both axes. Choose other axes.';
  if (candidates.some(isExcluded))
    return 'No result so far applies to the problem as it stands. The search learns from them, and the front appears here once it goes on.';
  if (failed.length > 0)
    return `${counted(failed.length, 'candidate')} failed, and none is valid yet. The Failures tab, under Front, says why.`;
  if (stop?.reason === 'reply') return "The front appears here once your chat's candidates are measured.";
  if (stop?.reason === 'waiting') return 'The front appears here with the first results that you enter.';
  return stop
    ? 'Nothing has been measured. The front appears here once the run goes on.'
    : 'The front appears here with the first valid candidate.';
}
