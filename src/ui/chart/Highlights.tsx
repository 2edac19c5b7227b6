import { useMemo, type ReactNode } from 'react';
import { shorten } from '../../base/wording';
import type { Dot } from '../../formats/chart/frame';
import type { Plot } from '../../formats/chart/plot';
import { hasCode } from '../../problem/code/files';
import { describeMisses } from '../../problem/requirements';
import { numbersOf } from '../../run/candidate';
import type { RunState } from '../../run/state/state';
import { formatNumber } from '../controls/format';
import { generationName, type Moment } from '../run/moment';
import { useView } from '../run/view';

interface Props {
  /** The dots that can be highlighted, with the front as the first layer. */
  readonly layers: readonly (readonly Dot[])[];
  readonly plot: Plot;
  readonly moment: Moment;
  readonly radius: number;
}

const MOST_SEED_LABELS = 3;

/** The rings, labels and tooltip. They are a layer of their own, so that hovering does not redraw the chart. */
export function Highlights({
  layers,
  plot,
  moment: { state, best, nearest, hasPreferences },
  radius,
}: Props): ReactNode {
  const chosen = best ?? nearest;
  const selected = useView((view) => view.selected);
  const hovered = useView((view) => view.hovered);
  const dots = useMemo(() => layers.flat(), [layers]);
  const find = (id: number | null | undefined): Dot | undefined =>
    id ? dots.find(({ candidate }) => candidate.id === id) : undefined;
  const circle = (dot: Dot, className: string): ReactNode => {
    const [cx, cy] = plot.pixelOf(dot);
    return <circle className={className} data-id={dot.candidate.id} cx={cx} cy={cy} r={radius} />;
  };
  const star = (dot: Dot): ReactNode => {
    const [x, y] = plot.pixelOf(dot);
    return (
      <text key={dot.candidate.id} className="dot-label starred" x={x} y={y - radius - 1}>
        ★
      </text>
    );
  };
  const selectedDot = find(selected ?? chosen?.id);
  const bestDot = find(chosen?.id);
  const hoveredDot = find(hovered);
  // A label points away from the front's line, where it covers the fewest dots.
  const [dx, dy] = [plot.x.goal === 'max' ? 1 : -1, plot.y.goal === 'max' ? -1 : 1];
  const label = (dot: Dot, text: string): ReactNode => {
    const [x, y] = plot.pixelOf(dot);
    const side = layers[0]?.includes(dot) ? 1 : -1;
    const top = y + 14 * dy * side + 4;
    const toRight = x < plot.left + 48 || (dx * side > 0 && x < plot.right - 36);
    return (
      <text
        key={dot.candidate.id}
        className={`dot-label ${text}`}
        x={x + (toRight ? 9 : -9)}
        y={top > plot.bottom - 2 || top < plot.top ? 2 * y + 8 - top : top}
        textAnchor={toRight ? 'start' : 'end'}
      >
        {text}
      </text>
    );
  };
  const seeds = useMemo(
    () => dots.filter(({ candidate }) => candidate.author === 'seed' && candidate !== chosen),
    [dots, chosen],
  );
  return (
    <>
      <svg className="layer highlights" aria-hidden>
        {state.shortlist.flatMap(({ id }) => find(id) ?? []).map(star)}
        {selectedDot && circle(selectedDot, 'selected-ring')}
        {hoveredDot && circle(hoveredDot, 'hovered-ring')}
        {seeds.length <= MOST_SEED_LABELS && seeds.map((dot) => label(dot, 'seed'))}
        {bestDot && label(bestDot, nearest ? 'nearest' : hasPreferences ? 'pick' : 'best')}
      </svg>
      {hoveredDot && <Tip dot={hoveredDot} plot={plot} state={state} />}
    </>
  );
}

function Tip({ dot, plot, state }: { dot: Dot; plot: Plot; state: RunState }): ReactNode {
  const [x, y] = plot.pixelOf(dot);
  const { id, generation, objectives, reason, outside } = dot.candidate;
  const misses = describeMisses(state.problem.requirements ?? [], numbersOf(dot.candidate));
  const place = {
    ...(x < plot.width / 2 ? { left: x + 14 } : { right: plot.width - x + 14 }),
    ...(y < plot.height / 2 ? { top: y + 10 } : { bottom: plot.height - y + 10 }),
  };
  return (
    <div className="card tip figures" style={place} role="tooltip">
      <p>
        <strong>Candidate {id}</strong>{' '}
        <span className="faint">{generationName(generation, state.problem)}</span>{' '}
      </p>
      {state.problem.objectives.map(({ name, unit }) => (
        <p key={name} className="tip-row">
          <span className="soft">{name}</span>
          <span>
            {Object.hasOwn(objectives, name) ? formatNumber(objectives[name] ?? NaN) : '–'} {unit}
          </span>
        </p>
      ))}
      {reason && hasCode(state.problem.parameters) && (
        <p className="faint tip-idea">{shorten(reason, 140)}</p>
      )}
      {outside && <p className="faint tip-idea">Excluded: {shorten(outside, 140)}</p>}
      {misses && <p className="missed">Misses {misses}</p>}
    </div>
  );
}
