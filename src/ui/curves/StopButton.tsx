import { CircleStop } from 'lucide-react';
import type { ReactNode } from 'react';
import type { RunState } from '../../run/state/state';
import { Button } from '../controls/Button';
import { steerRun } from '../session/commands';

/** Stops one evaluation, and leaves the run going. */
export function StopButton({ state, id }: { state: RunState; id: number }): ReactNode {
  const asked = state.stopRequests.has(id);
  return (
    <Button
      variant="quiet small"
      icon={CircleStop}
      label={asked ? `Stopping ${id}…` : `Stop candidate ${id}`}
      disabled={asked}
      onClick={() => void steerRun(state.id, { type: 'stop-evaluation', candidate: id })}
    />
  );
}
