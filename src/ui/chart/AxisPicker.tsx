import type { ReactNode } from 'react';
import type { Axis } from './axes';

interface Props {
  readonly name: 'X' | 'Y';
  readonly axes: readonly Axis[];
  readonly axis: Axis;
  readonly log: boolean;
  readonly canBeLog: boolean;
  readonly onChange: (axis: Axis, log: boolean | null) => void;
}

export function AxisPicker({ name, axes, axis, log, canBeLog, onChange }: Props): ReactNode {
  return (
    <div className="axis-picker">
      <span className="faint">{name}</span>
      <select
        className="input"
        aria-label={`${name} axis`}
        value={axis.key}
        onChange={({ target }) => onChange(axes[target.selectedIndex] ?? axis, null)}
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
        aria-pressed={log}
        disabled={!canBeLog}
        onClick={() => onChange(axis, !log)}
      >
        log
      </button>
    </div>
  );
}
