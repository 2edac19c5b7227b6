import { useMemo, type ReactNode } from 'react';
import type { Objective } from '../../problem/schema';
import { formatNumber } from '../controls/format';
import { generationName } from '../run/moment';
import { useView } from '../run/view';
import { MARGIN, X_AXIS_HEIGHT, type Plot } from './plot';
import type { Dot, Scene } from './scene';

interface Props {
  readonly scene: Scene;
  readonly plot: Plot;
  readonly best: number | undefined;
  readonly objectives: readonly Objective[];
  readonly evolving: boolean;
}

const MOST_SEED_LABELS = 3;

/** What follows the pointer and the selection, apart from the chart so that neither redraws it. */
export function Highlights({ scene, plot, best, objectives, evolving }: Props): ReactNode {
  const { selected, hovered } = useView();
  const find = (id: number | null | undefined): Dot | undefined => {
    const matches = ({ candidate }: Dot): boolean => candidate.id === id;
    return scene.front.find(matches) ?? scene.dominated.find(matches);
  };
  const ring = (dot: Dot | undefined, className: string): ReactNode =>
    dot && (
      <circle
        className={className}
        data-id={dot.candidate.id}
        cx={plot.pixelOf(dot)[0]}
        cy={plot.pixelOf(dot)[1]}
        r={scene.third ? 12 : 9.5}
      />
    );
  const bestDot = find(best);
  const hoveredDot = find(hovered);
  // A label points away from the front's line, where it covers the fewest dots.
  const [dx, dy] = [scene.options.x.goal === 'max' ? 1 : -1, scene.options.y.goal === 'max' ? -1 : 1];
  const label = (dot: Dot, text: string): ReactNode => {
    const [x, y] = plot.pixelOf(dot);
    const side = scene.front.includes(dot) ? 1 : -1;
    const top = y + 14 * dy * side + 4;
    const onAxis = top > plot.height - MARGIN.bottom - X_AXIS_HEIGHT - 2 || top < MARGIN.top;
    return (
      <text
        key={dot.candidate.id}
        className={`dot-label ${text}`}
        x={x + 9 * dx * side}
        y={onAxis ? 2 * y + 8 - top : top}
        textAnchor={dx * side > 0 ? 'start' : 'end'}
      >
        {text}
      </text>
    );
  };
  const seeds = useMemo(
    () =>
      [...scene.front, ...scene.dominated].filter(
        ({ candidate }) => candidate.author === 'seed' && candidate.id !== best,
      ),
    [scene, best],
  );
  return (
    <>
      <svg className="layer highlights" aria-hidden>
        {ring(find(selected ?? best), 'selected-ring')}
        {ring(hoveredDot, 'hovered-ring')}
        {seeds.length <= MOST_SEED_LABELS && seeds.map((dot) => label(dot, 'seed'))}
        {bestDot && label(bestDot, 'best')}
      </svg>
      {hoveredDot && <Tip dot={hoveredDot} {...{ plot, objectives, evolving }} />}
    </>
  );
}

function Tip({
  dot,
  plot,
  objectives,
  evolving,
}: { dot: Dot } & Pick<Props, 'plot' | 'objectives' | 'evolving'>): ReactNode {
  const [x, y] = plot.pixelOf(dot);
  const { id, generation, objectives: values } = dot.candidate;
  const place = {
    ...(x < plot.width / 2 ? { left: x + 14 } : { right: plot.width - x + 14 }),
    ...(y < plot.height / 2 ? { top: y + 10 } : { bottom: plot.height - y + 10 }),
  };
  return (
    <div className="card tip figures" style={place} role="tooltip">
      <p>
        <strong>Candidate {id}</strong> <span className="faint">{generationName(generation, evolving)}</span>
      </p>
      {objectives.map(({ name, unit }) => (
        <p key={name} className="tip-row">
          <span className="soft">{name}</span>
          <span>
            {formatNumber(values[name] ?? NaN)} {unit}
          </span>
        </p>
      ))}
    </div>
  );
}
