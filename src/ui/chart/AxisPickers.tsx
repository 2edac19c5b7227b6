import type { ReactNode } from 'react';
import { axesOf, type ChartAxis } from '../../formats/chart/axes';
import type { Problem } from '../../problem/schema';
import { useView, zoomTo } from '../run/view';
import type { ChosenFrame } from './use-frame';

export function AxisPickers({ problem, frame }: { problem: Problem; frame: ChosenFrame }): ReactNode {
  const axes = axesOf(problem).filter(({ labels }) => !labels);
  const picker = (side: 'x' | 'y', other: 'x' | 'y'): ReactNode => (
    <Picker
      name={side.toUpperCase()}
      axes={axes}
      axis={frame[side]}
      scale={frame[`${side}Scale`]}
      onAxis={(key) =>
        useView.setState((view) => ({
          [side]: { key, log: null, zoom: null },
          [other]: key === frame[other].key ? { ...view[side], key: frame[side].key } : view[other],
        }))
      }
      onLog={(log) => useView.setState((view) => ({ [side]: { ...view[side], log, zoom: null } }))}
    />
  );
  return (
    <div className="axis-pickers">
      {picker('x', 'y')}
      {picker('y', 'x')}
    </div>
  );
}

interface Props {
  readonly name: string;
  readonly axes: readonly ChartAxis[];
  readonly axis: ChartAxis;
  readonly scale: ChosenFrame['xScale'];
  readonly onAxis: (key: string) => void;
  readonly onLog: (log: boolean) => void;
}

function Picker({ name, axes, axis, scale, onAxis, onLog }: Props): ReactNode {
  return (
    <div className="axis-picker">
      <span className="faint">{name}</span>
      <select
        className="input"
        aria-label={`${name} axis`}
        value={axis.key}
        onChange={({ target }) => onAxis(target.value)}
      >
        {[...new Set(axes.map(({ group }) => group))].map((group) => (
          <optgroup key={group} label={group}>
            {axes
              .filter((option) => option.group === group)
              .map((option) => (
                <option key={option.key} value={option.key}>
                  {option.name}
                </option>
              ))}
          </optgroup>
        ))}
      </select>
      <button
        className="button quiet small"
        aria-label={`Log scale for ${name}`}
        aria-pressed={scale.log}
        disabled={!scale.canBeLog}
        onClick={() => onLog(!scale.log)}
      >
        log
      </button>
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
