import { useRef, type KeyboardEvent, type ReactNode } from 'react';
import { own } from '../../../base/json';
import { axisName } from '../../../formats/chart/axes';
import { clamped } from '../../../formats/chart/extent';
import type { Pixel } from '../../../formats/chart/plot';
import { describeBrushRange, missingWord } from '../../chart/brush';
import { useDrag } from '../../chart/use-drag';
import { useView } from '../../run/view';
import { brushOn, MISSING, rangeBetween, sharesOf, tickText, type ScaledAxis } from '../scaled-axis';

interface Props {
  readonly scaled: ScaledAxis;
  readonly left: number;
  readonly top: number;
  /** The axis's length. */
  readonly span: number;
  /** The width that its title may take. */
  readonly room: number;
}

const STEPS: Readonly<Record<string, number>> = {
  ArrowUp: 0.05,
  ArrowRight: 0.05,
  ArrowDown: -0.05,
  ArrowLeft: -0.05,
  PageUp: 0.25,
  PageDown: -0.25,
  Home: -2,
  End: 2,
};
const GRIP = 8;

/** One upright axis. A drag along it sets its range of the brush, or moves it, and its two ends are sliders. */
export function BrushAxis({ scaled, left, top, span, room }: Props): ReactNode {
  const { axis, scale, hasMissing } = scaled;
  const range = useView((view) => view.brush[axis.key]);
  const [low, high] = sharesOf(scaled, range);
  const floor = hasMissing ? MISSING.low : 0;
  const topOf = (share: number): number => GRIP + span * (1 - share);
  const shareAt = ([, down]: Pixel): number => 1 - (down - GRIP) / span;

  const held = useRef<{ from: Pixel; ends: readonly [number, number] | null } | null>(null);
  const pointer = useDrag({
    onClick: () => brushOn(scaled, null),
    onDrag({ from, to }) {
      const [start, end] = [shareAt(from), shareAt(to)];
      if (held.current?.from !== from)
        held.current = { from, ends: range && start > low && start < high ? [low, high] : null };
      const { ends } = held.current;
      if (ends) {
        const shift = clamped(end - start, floor - ends[0], 1 - ends[1]);
        brushOn(scaled, rangeBetween(scaled, ends[0] + shift, ends[1] + shift));
      } else {
        brushOn(scaled, rangeBetween(scaled, start, end));
      }
    },
  });

  const handle = (end: 'Lowest' | 'Highest', share: number): ReactNode => {
    const onKeyDown = (event: KeyboardEvent): void => {
      const step = own(STEPS, event.key);
      if (!step) return;
      event.preventDefault();
      const below = hasMissing && step < 0 ? (end === 'Lowest' ? MISSING.low : MISSING.high) : 0;
      const next = share + step < -1e-6 ? below : clamped(Number((share + step).toFixed(6)), 0, 1);
      const [from, to] = end === 'Lowest' ? [Math.min(next, high), high] : [low, Math.max(next, low)];
      brushOn(scaled, from <= floor && to >= 1 ? null : rangeBetween(scaled, from, to));
    };
    return (
      <span
        className="brush-handle"
        style={{ top: topOf(share) }}
        role="slider"
        tabIndex={0}
        aria-orientation="vertical"
        aria-label={`${end} ${axis.name}`}
        aria-valuemin={Math.round(100 * floor)}
        aria-valuemax={100}
        aria-valuenow={Math.round(100 * share)}
        aria-valuetext={range ? describeBrushRange(axis, range) : 'no limit'}
        onKeyDown={onKeyDown}
      />
    );
  };

  return (
    <div
      className={range ? 'brush-axis set' : 'brush-axis'}
      data-axis={axis.name}
      style={{ left, top: top - GRIP, height: topOf(floor) + GRIP }}
      {...pointer}
      onClick={(event) => event.stopPropagation()}
    >
      <p
        className={axis.goal ? 'axis-title objective' : 'axis-title'}
        style={{ width: room }}
        title={axisName(axis)}
      >
        <span>{axis.name.replaceAll('_', '_\u200b')}</span>
        <span className="faint">
          {[axis.goal && `${axis.goal === 'min' ? '↓' : '↑'} better`, axis.unit]
            .filter(Boolean)
            .join(' · ') || '\u00a0'}
        </span>
      </p>
      <span className="axis-line" style={{ top: GRIP, height: span }} />
      {range && <span className="brush-range" style={{ top: topOf(high), height: span * (high - low) }} />}
      {scale.ticks.map((tick) => (
        <span key={tick} className="tick figures" style={{ top: topOf(scale.share(tick)) }}>
          {tickText(axis, tick)}
        </span>
      ))}
      {hasMissing && (
        <span className="tick" style={{ top: topOf(MISSING.at) }}>
          {missingWord(axis)}
        </span>
      )}
      {handle('Lowest', low)}
      {handle('Highest', high)}
    </div>
  );
}
