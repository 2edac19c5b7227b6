import { useCallback, useMemo, type ReactNode } from 'react';
import { shorten } from '../../../base/wording';
import { nearestIn, stepsThrough, type Pixel } from '../../../formats/chart/plot';
import { thinned } from '../../../numeric/thinned';
import { candidateById } from '../../../run/state/candidates';
import type { RunState } from '../../../run/state/state';
import { BrushedCanvas, dotPainter, MANY_DOTS, type Paint } from '../../chart/Canvas';
import { missingWord, useBrushed } from '../../chart/brush';
import { useDrag } from '../../chart/use-drag';
import { useSize } from '../../chart/use-size';
import { hover, select, useView } from '../../run/view';
import { brushOn, rangeBetween, tickText, type DotLayer, type ScaledAxis } from '../scaled-axis';
import { useInSight } from './use-in-sight';

interface Props {
  readonly state: RunState;
  readonly x: ScaledAxis;
  readonly y: ScaledAxis;
  readonly layers: readonly DotLayer[];
  /** Candidates to join with steps. */
  readonly line?: readonly number[];
  readonly caption?: string;
}

const HEIGHT = 176;
const [LEFT, RIGHT, TOP, BOTTOM] = [44, 20, 8, 132];
/** The middle of the strip of failures, which have no place in an objective. */
const STRIP = 145;

const topOf = (share: number): number => BOTTOM - (BOTTOM - TOP) * share;

/** A small scatter plot that shares the selection and the brush. It is only drawn while it is in sight. */
export function Scatter({ state, x, y, layers, line, caption }: Props): ReactNode {
  const [box, { width }] = useSize();
  const [sight, inSight] = useInSight();
  const span = width - LEFT - RIGHT;
  const leftOf = (share: number): number => LEFT + span * share;
  const name = `${y.axis.name} against ${x.axis.name}`;
  const choiceCount = x.axis.labels?.length;
  const strip = y.hasMissing && !x.axis.goal;
  const pixelOf = useCallback(
    (id: number): Pixel => {
      const share = placeOn(y, id, 0.754878);
      return [LEFT + span * placeOn(x, id, 0.618034), Number.isNaN(share) ? STRIP : topOf(share)];
    },
    [x, y, span],
  );
  const paint = useMemo(() => painter(layers, pixelOf), [layers, pixelOf]);
  const brushed = useBrushed(state);
  const topFirst = layers.map(({ ids }) => ids).reverse();
  const idAt = ([left, top]: Pixel): number | null =>
    nearestIn(topFirst, 12, (id, depth) => {
      const [across, down] = pixelOf(id);
      return Math.abs(across - left) + Math.abs(down - top) + depth;
    });
  const pointer = useDrag({
    onHover: (pixel) => hover(pixel && idAt(pixel)),
    onClick: (pixel) => select(idAt(pixel)),
    onDrag({ from, to }) {
      const across = ([left]: Pixel): number => Math.max(0, (left - LEFT) / span);
      const up = ([, top]: Pixel): number => (BOTTOM - top) / (BOTTOM - TOP);
      brushOn(x, rangeBetween(x, across(from), across(to)));
      brushOn(y, rangeBetween(y, up(from), up(to)));
    },
  });
  return (
    <figure ref={sight}>
      {caption && <figcaption title={caption}>{caption}</figcaption>}
      <div ref={box} role="img" aria-label={name} className="scatter" style={{ height: HEIGHT }} {...pointer}>
        {width > 0 && inSight && (
          <>
            <svg className="layer scatter-axes figures">
              {thinned(y.scale.ticks, 4).map((tick) => (
                <g key={tick} transform={`translate(0,${topOf(y.scale.share(tick))})`}>
                  <path d={`M${LEFT},0h${span}`} />
                  <text x={LEFT - 6} y={3.5} textAnchor="end">
                    {tickText(y.axis, tick)}
                  </text>
                </g>
              ))}
              {strip && (
                <text x={LEFT - 4} y={STRIP + 3.5} textAnchor="end">
                  {missingWord(y.axis)}
                </text>
              )}
              {line && <path className="steps" d={stepsThrough(line.map(pixelOf), LEFT + span)} />}
              {thinned(x.scale.ticks, Math.max(2, Math.floor(span / 38))).map((tick, _, { length }) => (
                <text
                  key={tick}
                  x={leftOf(x.scale.share(tick))}
                  y={strip ? HEIGHT - 8 : BOTTOM + 18}
                  textAnchor="middle"
                >
                  {shorten(tickText(x.axis, tick), choiceCount ? Math.floor(span / length / 6) : 20)}
                </text>
              ))}
            </svg>
            <BrushedCanvas width={width} height={HEIGHT} paint={paint} brushed={brushed} />
            <Rings {...{ state, pixelOf }} />
          </>
        )}
      </div>
    </figure>
  );
}

/** Candidates with the same choice would hide each other, so each is shifted by an irrational multiple of its id. */
function placeOn({ shares, axis: { labels } }: ScaledAxis, id: number, stride: number): number {
  return (shares[id] ?? NaN) + (labels ? (((id * stride) % 1) - 0.5) * (0.5 / labels.length) : 0);
}

function painter(layers: Props['layers'], pixelOf: (id: number) => Pixel): Paint {
  return (pen, colour, brushed) => {
    const crowded = layers.reduce((sum, { ids }) => sum + ids.length, 0) > MANY_DOTS / 2;
    for (const { ids, token, strength, hollow } of layers) {
      const tint = `color-mix(in srgb, ${colour(token)} ${100 * strength}%, ${colour('--surface')})`;
      const draw = dotPainter(pen, tint, 0.85, crowded ? 1.2 : token === '--accent' ? 3 : 2.4, hollow);
      for (const id of ids) {
        if (brushed && !brushed.has(id)) continue;
        const [left, top] = pixelOf(id);
        if (!Number.isNaN(left)) draw(left, top);
      }
    }
  };
}

function Rings({ state, pixelOf }: { state: RunState; pixelOf: (id: number) => Pixel }): ReactNode {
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
