import { useCallback, useMemo, type ReactNode } from 'react';
import { clamped, type Pixel } from '../../../formats/chart/plot';
import { thinned } from '../../../numeric/thinned';
import type { RunState } from '../../../run/state/state';
import { Canvas, type Paint } from '../../chart/Canvas';
import { useBrushed, type Brushed } from '../../chart/brush';
import { pixelUnder } from '../../chart/use-drag';
import { useSize } from '../../chart/use-size';
import { hover, select, useView } from '../../run/view';
import { COLOURS, MISSING, STATUSES, type IdsByStatus, type ScaledAxis } from '../scaled-axis';
import { BrushAxis } from './BrushAxis';
import { StatusLegend } from './StatusLegend';

interface Props {
  readonly state: RunState;
  readonly tracks: readonly ScaledAxis[];
  readonly cast: IdsByStatus;
}

const [HEIGHT, TOP, SPAN] = [386, 60, 280];
const [SIDE, LEAST_GAP] = [58, 82];
/** More lines hide each other, and take longer to draw than a brush may. The brush itself covers all. */
const MOST_LINES = { dominated: 220, failed: 60, front: 120 };

const topOf = (share: number): number => TOP + SPAN * (1 - (Number.isNaN(share) ? MISSING.at : share));

export function ParallelCoordinates({ state, tracks, cast }: Props): ReactNode {
  const [box, size] = useSize();
  const width = Math.max(size.width, 2 * SIDE + LEAST_GAP * (tracks.length - 1));
  const gap = (width - 2 * SIDE) / Math.max(1, tracks.length - 1);
  const brushed = useBrushed(state);
  const lineOf = useCallback(
    (id: number): Pixel[] =>
      tracks.map(({ shares }, index) => [SIDE + index * gap, topOf(shares[id] ?? NaN)]),
    [tracks, gap],
  );
  const all = useMemo(() => sampleOf(cast, null), [cast]);
  const some = useMemo(() => brushed && sampleOf(cast, brushed), [cast, brushed]);
  const paintAll = useMemo(() => painter(all, lineOf), [all, lineOf]);
  const paintSome = useMemo(() => some && painter(some, lineOf), [some, lineOf]);
  const drawn = STATUSES.flatMap((role) => (some ?? all)[role]).reverse();

  const idAt = ([left, top]: Pixel): number | null => {
    const place = clamped((left - SIDE) / gap, 0, tracks.length - 1);
    const [before, after] = [tracks[Math.floor(place)], tracks[Math.ceil(place)]];
    let [nearest, least]: [number | null, number] = [null, 8];
    for (const id of drawn) {
      const [from, to] = [topOf(before?.shares[id] ?? NaN), topOf(after?.shares[id] ?? NaN)];
      const distance = Math.abs(from + (place % 1) * (to - from) - top);
      if (distance < least) [nearest, least] = [id, distance];
    }
    return nearest;
  };
  const total = brushed?.ids.length ?? STATUSES.reduce((sum, role) => sum + cast[role].length, 0);
  return (
    <>
      <div ref={box} className="scroller">
        <div
          className="parallel"
          style={{ width, height: HEIGHT }}
          onPointerMove={(event) => event.buttons || hover(idAt(pixelUnder(event)))}
          onPointerLeave={() => hover(null)}
          onClick={(event) => select(idAt(pixelUnder(event)))}
        >
          {size.width > 0 && (
            <Canvas width={width} height={HEIGHT} paint={paintAll} className={brushed ? 'faded' : ''} />
          )}
          {paintSome && <Canvas width={width} height={HEIGHT} paint={paintSome} />}
          <Followed lineOf={lineOf} />
          {tracks.map((track, index) => (
            <BrushAxis
              key={track.axis.key}
              track={track}
              left={SIDE + index * gap}
              top={TOP}
              span={SPAN}
              room={Math.min(gap, 2 * SIDE) - 4}
            />
          ))}
        </div>
      </div>
      <StatusLegend cast={cast}>
        {drawn.length < total && (
          <li className="faint">
            {drawn.length} of {total.toLocaleString('en-US')} lines are drawn
          </li>
        )}
      </StatusLegend>
    </>
  );
}

function sampleOf(cast: IdsByStatus, brushed: Brushed | null): IdsByStatus {
  const of = (role: keyof IdsByStatus): number[] =>
    thinned(brushed ? cast[role].filter(brushed.has) : cast[role], MOST_LINES[role]);
  return { dominated: of('dominated'), failed: of('failed'), front: of('front') };
}

function painter(cast: IdsByStatus, lineOf: (id: number) => Pixel[]): Paint {
  return (pen, colour) => {
    for (const role of STATUSES) {
      pen.strokeStyle = colour(COLOURS[role]);
      pen.globalAlpha =
        { dominated: 0.55, failed: 0.35, front: 0.85 }[role] * (cast[role].length > 50 ? 0.55 : 1);
      for (const id of cast[role]) {
        pen.beginPath();
        for (const pixel of lineOf(id)) pen.lineTo(...pixel);
        pen.stroke();
      }
    }
  };
}

function Followed({ lineOf }: { lineOf: (id: number) => Pixel[] }): ReactNode {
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
