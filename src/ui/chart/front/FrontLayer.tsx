import type { ReactNode } from 'react';
import { isInFrame, type Dot } from '../../../formats/chart/frame';
import {
  areaOf,
  boxPath,
  marksAt,
  regionWithin,
  ring,
  staircaseOf,
  stepsThrough,
  type Plot,
} from '../../../formats/chart/plot';
import { linksPath, whiskersPath } from '../../../formats/chart/whiskers';
import { meetsLimits } from '../../../problem/objectives';
import { guidanceOf } from '../../../searches/pareto/state/state';
import type { Moment } from '../../run/moment';
import { Clipped } from '../PlotAxes';
import type { Brushed } from '../brush';
import type { Scene } from './scene';

export interface LayerProps {
  readonly scene: Scene;
  readonly plot: Plot;
  readonly moment: Moment;
  readonly brushed: Brushed | null;
}

/** The front, the earlier fronts behind it, and the user's aim and limits. */
export function FrontLayer({ scene, plot, moment, brushed }: LayerProps): ReactNode {
  const { state, preferences } = moment;
  const { staircase, earlierFronts, pinned, front, sizedBy } = scene;
  const outline = (dots: readonly Dot[]): string => (staircase ? staircaseOf(dots, plot) : '');
  const hasLeft = ({ candidate }: Dot): boolean => !moment.frontIds.has(candidate.id);
  const steps = stepsThrough(scene.bestSoFar.map(plot.pixelOf), plot.right);
  const aim = regionWithin(guidanceOf(state).aim ?? {}, plot);
  const allowed = regionWithin(preferences.limits, plot);
  const size = front.length > 150 ? 0.65 : 1;
  const member = (dot: Dot): ReactNode => {
    const { candidate } = dot;
    const [cx, cy] = plot.pixelOf(dot);
    const wanted =
      (brushed?.has(candidate.id) ?? true) &&
      meetsLimits(state.problem.objectives, candidate.objectives, preferences.limits);
    const inside = isInFrame(plot, dot);
    const radius = sizedBy ? 3.5 + 5.5 * sizedBy.meritOf(candidate) ** 2 : 5;
    return (
      <circle
        key={candidate.id}
        className={`front-dot${wanted ? '' : ' unwanted'}${inside ? '' : ' beyond'}`}
        data-id={candidate.id}
        {...{ cx, cy }}
        r={size * (inside ? radius : 3)}
      />
    );
  };
  return (
    <svg className="layer" aria-hidden>
      <Clipped plot={plot}>
        {staircase && <path className="front-area" d={areaOf(front, plot)} />}
        {allowed && <path className="ruled-out" d={boxPath(plot) + boxPath(allowed)} />}
        {aim && <path className="aim" d={boxPath(aim)} />}
        {earlierFronts.map(({ generation, age, dots }) => (
          <path
            key={generation}
            className="earlier-front"
            data-generation={generation}
            style={{ stroke: generationColour(age) }}
            d={outline(dots) || marksAt(dots.filter(hasLeft), plot, ring(4.5 * size))}
          />
        ))}
        {scene.links.length > 0 && <path className="indistinct" d={linksPath(scene.links, plot)} />}
        <path className="front-line" d={outline(front) || steps} />
        {scene.whiskers.length > 0 && <path className="whiskers" d={whiskersPath(scene.whiskers, plot)} />}
        {pinned.length > 0 && (
          <g className="pinned">
            <path className="pinned-line" d={outline(pinned)} />
            <path d={marksAt(pinned, plot, 'm0,-7.5l7.5,7.5l-7.5,7.5l-7.5,-7.5z')} />
          </g>
        )}
      </Clipped>
      {front.map(member)}
    </svg>
  );
}

function generationColour(age: number): string {
  return `color-mix(in oklab, var(--generation-last) ${Math.round(100 * Math.min(1, age))}%, var(--generation-first))`;
}
