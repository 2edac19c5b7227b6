import { Crosshair, SquareDashed, ZoomIn, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { resultNameOf } from '../../../formats/chart/axes';
import { clamped } from '../../../formats/chart/extent';
import type { Plot } from '../../../formats/chart/plot';
import { valueWithLoss } from '../../../problem/objectives';
import type { RunState } from '../../../run/state/state';
import { guidanceOf } from '../../../searches/pareto/state/state';
import { searchFor } from '../../../searches/table';
import { Button } from '../../controls/Button';
import { useView, zoomTo } from '../../run/view';
import { steerRun } from '../../session/commands';
import type { Drag } from '../use-drag';

interface Props {
  readonly drag: Drag;
  readonly plot: Plot;
  readonly state: RunState;
  /** The pointer has let go, so the actions are offered. */
  readonly dropped: boolean;
  readonly onDone: () => void;
}

/** A dragged box, and what can be done with it. */
export function DraggedRegion({ drag: { from, to }, plot, state, dropped, onDone }: Props): ReactNode {
  const { usesProposers } = searchFor(state.problem);
  const [left, right] = ordered(from[0], to[0], plot.left, plot.right);
  const [top, bottom] = ordered(from[1], to[1], plot.top, plot.bottom);
  const [low, high] = [plot.coordinatesAt([left, bottom]), plot.coordinatesAt([right, top])];
  const sides = (['x', 'y'] as const).map((side) => ({ axis: plot[side], low: low[side], high: high[side] }));
  const aim = sides.flatMap(({ axis, low, high }) => {
    const edge = axis.goal === 'min' ? high : low;
    const limit = axis.distanceOf ? valueWithLoss(axis.distanceOf, edge) : edge;
    return axis.goal ? [[resultNameOf(axis), roundedWithin(limit, high - low)] as const] : [];
  });
  const action = (label: string, icon: LucideIcon, act: () => void): ReactNode => (
    <Button variant="quiet small" icon={icon} label={label} onClick={act} />
  );
  const aimHere = (): void =>
    void steerRun(state.id, { type: 'aim', aim: { ...guidanceOf(state).aim, ...Object.fromEntries(aim) } });
  const brush = Object.fromEntries(
    sides.map(({ axis, low, high }) => [axis.key, { low, high, missing: false }]),
  );
  return (
    <>
      <div className="region" style={{ left, top, width: right - left, height: bottom - top }} />
      {dropped && right > left && bottom > top && (
        <div
          className="card region-actions"
          role="group"
          aria-label="The dragged region"
          style={{ left: clamped(left, 0, plot.width - 270), top: bottom + 6 }}
          onPointerDown={(event) => event.stopPropagation()}
          onClick={onDone}
        >
          {action('Zoom', ZoomIn, () => zoomTo([low.x, high.x], [low.y, high.y]))}
          {usesProposers && action('Select', SquareDashed, () => useView.setState({ brush }))}
          {usesProposers && aim.length > 0 && action('Aim here', Crosshair, aimHere)}
        </div>
      )}
    </>
  );
}

function ordered(one: number, other: number, low: number, high: number): [number, number] {
  return [clamped(Math.min(one, other), low, high), clamped(Math.max(one, other), low, high)];
}

/** Rounds to about a hundredth of the dragged box, since a drag is no more exact than that. */
function roundedWithin(value: number, span: number): number {
  return Number(value.toPrecision(clamped(Math.ceil(Math.log10(Math.abs(value) / span)) + 2, 2, 15)));
}
