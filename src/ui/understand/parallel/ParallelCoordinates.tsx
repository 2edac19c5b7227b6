import { useCallback, useMemo, type ReactNode } from 'react';
import { clamped } from '../../../formats/chart/extent';
import { nearestIn, type Pixel } from '../../../formats/chart/plot';
import { thinned } from '../../../numeric/thinned';
import { isOutdated } from '../../../run/candidate';
import type { RunState } from '../../../run/state/state';
import { BrushedCanvas, type Paint } from '../../chart/Canvas';
import { LegendItem } from '../../chart/LegendItem';
import { useBrushed, type Brushed } from '../../chart/brush';
import { pixelUnder } from '../../chart/use-drag';
import { hover, select, useView } from '../../run/view';
import { MISSING, STATUS_COLOURS, STATUSES, type IdsByStatus, type ScaledAxis } from '../scaled-axis';
import { BrushAxis } from './BrushAxis';

interface Props {
  readonly state: RunState;
  readonly axes: readonly ScaledAxis[];
  readonly byStatus: IdsByStatus;
  /** The width that it has without scrolling. */
  readonly room: number;
  /** Tools that stand beside the legend. */
  readonly children: ReactNode;
}

const [HEIGHT, TOP, SPAN] = [476, 60, 360];
const [SIDE, LEAST_GAP] = [58, 74];
/** More lines would hide each other and make brushing slow. A brush still selects among all candidates. */
const MOST_LINES = { unmet: 120, dominated: 220, failed: 60, front: 120 };
const OPACITIES = { unmet: 0.35, dominated: 0.55, failed: 0.35, front: 0.85 };

const topOf = (share: number): number => TOP + SPAN * (1 - (Number.isNaN(share) ? MISSING.at : share));

export function axesThatFit(width: number): number {
  return Math.floor((width - 2 * SIDE) / LEAST_GAP) + 1;
}

export function ParallelCoordinates({ state, axes, byStatus, room, children }: Props): ReactNode {
  const width = Math.max(room, 2 * SIDE + LEAST_GAP * (axes.length - 1));
  const gap = (width - 2 * SIDE) / Math.max(1, axes.length - 1);
  const brushed = useBrushed(state);
  const lineOf = useCallback(
    (id: number): Pixel[] => axes.map(({ shares }, index) => [SIDE + index * gap, topOf(shares[id] ?? NaN)]),
    [axes, gap],
  );
  const paint = useMemo(() => painter(byStatus, lineOf), [byStatus, lineOf]);
  const sample = useMemo(() => sampleOf(byStatus, brushed), [byStatus, brushed]);
  const drawn = STATUSES.flatMap((status) => sample[status]).reverse();

  const idAt = ([left, top]: Pixel): number | null => {
    const place = clamped((left - SIDE) / gap, 0, axes.length - 1);
    const [before, after] = [axes[Math.floor(place)], axes[Math.ceil(place)]];
    return nearestIn([drawn], 8, (id) => {
      const [from, to] = [topOf(before?.shares[id] ?? NaN), topOf(after?.shares[id] ?? NaN)];
      return Math.abs(from + (place % 1) * (to - from) - top);
    });
  };
  const total = brushed?.ids.length ?? STATUSES.reduce((sum, status) => sum + byStatus[status].length, 0);
  return (
    <>
      <div className="scroller parallel-scroller">
        <div
          className="parallel"
          style={{ width, height: HEIGHT }}
          onPointerMove={(event) => event.buttons || hover(idAt(pixelUnder(event)))}
          onPointerLeave={() => hover(null)}
          onClick={(event) => select(idAt(pixelUnder(event)))}
        >
          {room > 0 && <BrushedCanvas width={width} height={HEIGHT} paint={paint} brushed={brushed} />}
          <HighlightedLines lineOf={lineOf} />
          {axes.map((scaled, index) => (
            <BrushAxis
              key={scaled.axis.key}
              scaled={scaled}
              left={SIDE + index * gap}
              top={TOP}
              span={SPAN}
              room={Math.min(gap, 2 * SIDE) - 4}
            />
          ))}
        </div>
      </div>
      <div className="row apart">
        <ul className="legend flush figures">
          <LegendItem mark="front">Front ({byStatus.front.length})</LegendItem>
          <LegendItem mark="dominated">
            {state.candidates.some(isOutdated) ? 'Dominated or outdated' : 'Dominated'} (
            {byStatus.dominated.length})
          </LegendItem>
          {byStatus.unmet.length > 0 && (
            <LegendItem mark="unmet">Misses a requirement, dashed ({byStatus.unmet.length})</LegendItem>
          )}
          {byStatus.failed.length > 0 && (
            <LegendItem mark="failed">Failed ({byStatus.failed.length})</LegendItem>
          )}
          {drawn.length < total && (
            <li className="faint">
              {drawn.length} of {total.toLocaleString('en-US')} lines are drawn
            </li>
          )}
        </ul>
        <div className="row log-scales">{children}</div>
      </div>
    </>
  );
}

function sampleOf(byStatus: IdsByStatus, brushed: Brushed | null): IdsByStatus {
  const of = (status: keyof IdsByStatus): number[] =>
    thinned(brushed ? byStatus[status].filter(brushed.has) : byStatus[status], MOST_LINES[status]);
  return { unmet: of('unmet'), dominated: of('dominated'), failed: of('failed'), front: of('front') };
}

function painter(byStatus: IdsByStatus, lineOf: (id: number) => Pixel[]): Paint {
  return (pen, colour, brushed) => {
    const sample = sampleOf(byStatus, brushed);
    for (const status of STATUSES) {
      pen.strokeStyle = colour(STATUS_COLOURS[status]);
      pen.setLineDash(status === 'unmet' ? [3, 3] : []);
      pen.globalAlpha = OPACITIES[status] * (sample[status].length > 50 ? 0.55 : 1);
      for (const id of sample[status]) {
        pen.beginPath();
        for (const pixel of lineOf(id)) pen.lineTo(...pixel);
        pen.stroke();
      }
    }
  };
}

function HighlightedLines({ lineOf }: { lineOf: (id: number) => Pixel[] }): ReactNode {
  const selected = useView((view) => view.selected);
  const hovered = useView((view) => view.hovered);
  const end = hovered === null ? undefined : lineOf(hovered).at(-1);
  return (
    <svg className="layer followed" aria-hidden>
      {selected !== null && <polyline className="selected-ring" points={lineOf(selected).join(' ')} />}
      {hovered !== null && (
        <polyline className="hovered-ring" data-id={hovered} points={lineOf(hovered).join(' ')} />
      )}
      {end && (
        <text className="dot-label" x={end[0] + 12} y={end[1] + 4}>
          #{hovered}
        </text>
      )}
    </svg>
  );
}
