import { useCallback, useMemo, type ReactNode } from 'react';
import { shareOf } from '../../formats/chart/scale';
import { shorten } from '../../problem/wording';
import { candidateById, type RunState } from '../../run/state';
import type { Brushed } from '../chart/brush';
import { Canvas, type Paint } from '../chart/Canvas';
import type { Pixel } from '../chart/plot';
import { CROWDED, speckler } from '../chart/specks';
import { thinned } from '../chart/thinned';
import { useBrushed } from '../chart/use-brushed';
import { useDrag } from '../chart/use-drag';
import { useSize } from '../chart/use-size';
import { hover, select, useView } from '../run/view';
import { brushOn, COLOURS, ROLES, stretchBetween, tickText, type Cast, type Track } from './tracks';
import { useInSight } from './use-in-sight';

interface Props {
  readonly state: RunState;
  readonly x: Track;
  readonly y: Track;
  readonly cast: Cast;
}

const HEIGHT = 176;
const [LEFT, RIGHT, TOP, BOTTOM] = [44, 12, 8, 132];
/** The middle of the strip of failures, which have no place in an objective. */
const STRIP = 145;

/** A small scatter plot that shares the selection and the brush. It is only drawn while it is in sight. */
export function Patch({ state, x, y, cast }: Props): ReactNode {
  const [box, { width }] = useSize();
  const [sight, inSight] = useInSight();
  const span = width - LEFT - RIGHT;
  const leftOf = (share: number): number => LEFT + span * share;
  const topOf = (share: number): number => BOTTOM - (BOTTOM - TOP) * share;
  const lanes = x.axis.labels?.length;
  const pixelOf = useCallback(
    (id: number): Pixel => {
      const share = y.shares[id] ?? NaN;
      // Choices share one place, so they are spread across its lane.
      const spread = lanes ? (((id * 0.618034) % 1) - 0.5) * (0.5 / lanes) : 0;
      return [
        LEFT + span * ((x.shares[id] ?? NaN) + spread),
        Number.isNaN(share) ? STRIP : BOTTOM - (BOTTOM - TOP) * share,
      ];
    },
    [x, y, span, lanes],
  );
  const idAt = ([left, top]: Pixel): number | null => {
    let [nearest, least]: [number | null, number] = [null, 12];
    for (const [depth, role] of ROLES.toReversed().entries()) {
      for (const id of cast[role]) {
        const [across, down] = pixelOf(id);
        const distance = Math.abs(across - left) + Math.abs(down - top) + depth;
        if (distance < least) [nearest, least] = [id, distance];
      }
    }
    return nearest;
  };
  const pointer = useDrag({
    onHover: (pixel) => hover(pixel && idAt(pixel)),
    onClick: (pixel) => select(idAt(pixel)),
    onDrag({ from, to }) {
      const across = ([left]: Pixel): number => Math.max(0, (left - LEFT) / span);
      const up = ([, top]: Pixel): number => (BOTTOM - top) / (BOTTOM - TOP);
      brushOn(x, stretchBetween(x, across(from), across(to)));
      brushOn(y, stretchBetween(y, up(from), up(to)));
    },
  });
  return (
    <div ref={sight} role="img" aria-label={`${y.axis.name} against ${x.axis.name}`}>
      <div ref={box} className="patch" style={{ height: HEIGHT }} {...pointer}>
        {width > 0 && inSight && (
          <>
            <svg className="layer patch-axes figures">
              {thinned(y.scale.ticks, 4).map((tick) => (
                <g key={tick} transform={`translate(0,${topOf(shareOf(y.scale, tick))})`}>
                  <path d={`M${LEFT},0h${span}`} />
                  <text x={LEFT - 6} y={3.5} textAnchor="end">
                    {tickText(y.axis, tick)}
                  </text>
                </g>
              ))}
              {!x.axis.goal && cast.failed.length > 0 && (
                <text x={LEFT - 6} y={STRIP + 3.5} textAnchor="end">
                  failed
                </text>
              )}
              {thinned(x.scale.ticks, Math.max(2, Math.floor(span / 38))).map((tick, _, { length }) => (
                <text
                  key={tick}
                  x={leftOf(shareOf(x.scale, tick))}
                  y={x.axis.goal || cast.failed.length === 0 ? BOTTOM + 18 : HEIGHT - 8}
                  textAnchor="middle"
                >
                  {shorten(tickText(x.axis, tick), lanes ? Math.floor(span / length / 6) : 20)}
                </text>
              ))}
            </svg>
            <Marks {...{ state, cast, pixelOf, width }} />
            <Rings {...{ state, pixelOf }} />
          </>
        )}
      </div>
    </div>
  );
}

type Placed = Pick<Props, 'state'> & { readonly pixelOf: (id: number) => Pixel };

function Marks({ state, cast, pixelOf, width }: Placed & { cast: Cast; width: number }): ReactNode {
  const brushed = useBrushed(state);
  const all = useMemo(() => painter(cast, pixelOf, null), [cast, pixelOf]);
  const some = useMemo(() => brushed && painter(cast, pixelOf, brushed), [cast, pixelOf, brushed]);
  return (
    <>
      <Canvas width={width} height={HEIGHT} paint={all} className={some ? 'faded' : ''} />
      {some && <Canvas width={width} height={HEIGHT} paint={some} />}
    </>
  );
}

function painter(cast: Cast, pixelOf: Placed['pixelOf'], brushed: Brushed | null): Paint {
  return (pen, colour) => {
    const crowded = cast.dominated.length > CROWDED / 2;
    for (const role of ROLES) {
      const speck = speckler(
        pen,
        colour(COLOURS[role]),
        role === 'front' ? 0.9 : 0.7,
        crowded ? 1.2 : role === 'front' ? 3 : 2.4,
      );
      for (const id of cast[role]) {
        if (brushed && !brushed.has(id)) continue;
        const [left, top] = pixelOf(id);
        if (!Number.isNaN(left)) speck(left, top);
      }
    }
  };
}

function Rings({ state, pixelOf }: Placed): ReactNode {
  const ids = { selected: useView((view) => view.selected), hovered: useView((view) => view.hovered) };
  return (
    <svg className="layer highlights">
      {Object.entries(ids).map(([kind, id]) => {
        const status = id && candidateById(state, id)?.status;
        const [cx, cy] = id && (status === 'valid' || status === 'failed') ? pixelOf(id) : [NaN, NaN];
        return (
          !Number.isNaN(cx) && (
            <circle key={kind} className={`${kind}-ring`} data-id={id} {...{ cx, cy }} r={6} />
          )
        );
      })}
    </svg>
  );
}
