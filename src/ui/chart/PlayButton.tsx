import { Pause, Play } from 'lucide-react';
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { clamped } from '../../formats/chart/plot';

interface Props {
  readonly first: number;
  readonly last: number;
  readonly value: number;
  readonly onChange: (value: number) => void;
}

const SLOWEST_STEP_MS = 600;
const FASTEST_STEP_MS = 100;
const WHOLE_MS = 8000;

/** Steps through the generations to the last. At the last, it begins again. */
export function PlayButton({ first, last, value, onChange }: Props): ReactNode {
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
