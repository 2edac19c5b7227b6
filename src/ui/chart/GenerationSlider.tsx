import { Pin } from 'lucide-react';
import type { ReactNode } from 'react';
import { generationName, type Moment } from '../run/moment';
import { useView } from '../run/view';

export function GenerationSlider({ moment: { history, record } }: { moment: Moment }): ReactNode {
  const pinned = useView((view) => view.pinned);
  const first = history.generations[0]?.generation ?? 0;
  const last = history.generations.at(-1)?.generation ?? 0;
  const shown = record?.generation ?? 0;
  const name = record ? generationName(shown) : 'Generation';
  return (
    <div className="generation-slider figures">
      <div className="generation-name">
        <p>
          {name}
          {shown > 0 && <span className="faint"> of {last}</span>}
        </p>
        <p className="faint">{record ? `${record.valid} valid, ${record.failed} failed` : 'not begun'}</p>
      </div>
      <input
        type="range"
        aria-label="Generation"
        aria-valuetext={name}
        min={first}
        max={last}
        value={shown}
        disabled={first === last}
        // At its end the slider follows the run.
        onChange={({ target }) =>
          useView.setState({ generation: target.valueAsNumber === last ? null : target.valueAsNumber })
        }
      />
      <button
        className="button small"
        title="Keep this generation's front on the chart, to compare others with it"
        aria-pressed={pinned === shown}
        disabled={!record || record.front.length === 0}
        onClick={() => useView.setState({ pinned: pinned === shown ? null : shown })}
      >
        <Pin />
        Pin
      </button>
    </div>
  );
}
