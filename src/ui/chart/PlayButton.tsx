import { Pause, Play } from 'lucide-react';
import { useEffect, useEffectEvent, useState, type AriaAttributes, type ReactNode } from 'react';
import type { History } from '../../analysis/history';
import { clamped } from '../../formats/chart/extent';

interface Props {
  readonly history: History | null;
  readonly value: number;
  readonly onChange: (generation: number) => void;
}

function spanOf(history: History | null): [first: number, last: number] {
  return [history?.generations[0]?.generation ?? 0, history?.generations.at(-1)?.generation ?? 0];
}

/** A slider over a run's generations. */
export function GenerationInput({ history, value, onChange, ...aria }: Props & AriaAttributes): ReactNode {
  const [first, last] = spanOf(history);
  return (
    <input
      className="slider"
      type="range"
      {...aria}
      min={first}
      max={last}
      value={value}
      disabled={first === last}
      onChange={({ target }) => onChange(target.valueAsNumber)}
    />
  );
}

const SLOWEST_STEP_MS = 600;
const FASTEST_STEP_MS = 100;
const WHOLE_MS = 8000;

/** Steps through the generations to the last. At the last, it begins again. */
export function PlayButton({ history, value, onChange }: Props): ReactNode {
  const [first, last] = spanOf(history);
  const [playing, setPlaying] = useState(false);
  const delay = clamped(WHOLE_MS / (last - first), FASTEST_STEP_MS, SLOWEST_STEP_MS);
  const step = useEffectEvent(() => {
    const next = Math.min(last, value + Math.ceil((last - first) / (WHOLE_MS / FASTEST_STEP_MS)));
    onChange(next);
    if (next === last) setPlaying(false);
  });
  useEffect(() => {
    if (!playing) return undefined;
    const timer = setInterval(step, delay);
    return () => clearInterval(timer);
  }, [playing, delay]);
  const label = playing ? 'Stop the playback' : 'Play the generations';
  return (
    <button
      className="button quiet small play"
      aria-label={label}
      title={label}
      disabled={first === last}
      onClick={() => {
        if (!playing && value === last) onChange(first);
        setPlaying(!playing);
      }}
    >
      {playing ? <Pause /> : <Play />}
    </button>
  );
}
