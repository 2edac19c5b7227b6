import type { ReactNode } from 'react';
import { axesOf, type ChartAxis } from '../../formats/chart/axes';
import type { Problem } from '../../problem/schema';
import { Button } from '../controls/Button';
import { useView, zoomTo } from '../run/view';
import type { ChosenFrame } from './use-frame';

interface Props {
  readonly problem: Problem;
  readonly frame: ChosenFrame;
}

export function AxisPickers(props: Props): ReactNode {
  return (
    <div className="axis-pickers">
      <AxisPicker {...props} side="x" />
      <AxisPicker {...props} side="y" />
    </div>
  );
}

function AxisPicker({ problem, frame, side }: Props & { side: 'x' | 'y' }): ReactNode {
  const axes = axesOf(problem).filter(({ labels }) => !labels);
  const name = side.toUpperCase();
  const other = side === 'x' ? 'y' : 'x';
  const { log, canBeLog } = frame[`${side}Scale`];
  const option = ({ key, name }: ChartAxis): ReactNode => (
    <option key={key} value={key}>
      {name}
    </option>
  );
  // Picking the other side's axis swaps the two.
  const pick = (key: string): void =>
    useView.setState((view) => ({
      [side]: { key, log: null, zoom: null },
      [other]: key === frame[other].key ? { ...view[side], key: frame[side].key } : view[other],
    }));
  return (
    <div className="axis-picker">
      <span className="faint">{name}</span>
      <select
        className="input"
        aria-label={`${name} axis`}
        value={frame[side].key}
        onChange={({ target }) => pick(target.value)}
      >
        {[...new Set(axes.map(({ group }) => group))].map((group) => (
          <optgroup key={group} label={group}>
            {axes.filter((axis) => axis.group === group).map(option)}
          </optgroup>
        ))}
      </select>
      <Button
        variant="quiet small"
        label="log"
        aria-label={`Log scale for ${name}`}
        aria-pressed={log}
        disabled={!canBeLog}
        onClick={() => useView.setState((view) => ({ [side]: { ...view[side], log: !log, zoom: null } }))}
      />
    </div>
  );
}

/** Offers the other way to fit the axes, if there is one. */
export function FitAxesButton({ hidden }: { hidden: number }): ReactNode {
  const showAll = useView((view) => view.showAll);
  const zoomed = useView(({ x, y }) => x.zoom !== null || y.zoom !== null);
  if (!zoomed && !showAll && hidden === 0) return null;
  return (
    <button
      className="link"
      onClick={() => (zoomed ? zoomTo(null, null) : useView.setState({ showAll: !showAll }))}
    >
      {zoomed ? 'Zoom out' : showAll ? 'Fit the front' : `Show ${hidden} beyond the axes`}
    </button>
  );
}
