import type { ReactNode } from 'react';
import { phaseAt, type CallProgress } from '../../models/progress';
import type { Call } from '../../run/state/calls';
import { useNow } from '../controls/hooks/use-now';
import { useSession } from '../session/store';
import { formatElapsed, PHASE_NAMES } from './progress';

/** What a call under way is doing. Only the tab that drives the run knows more than that it is calling. */
export function CallPhase({ run, call }: { run: string; call: Call }): ReactNode {
  const phase = useSession(run, ({ streaming }) => streaming?.get(call.id)?.phase);
  return <span className="badge accent call-phase">{phase ? PHASE_NAMES[phase] : 'Calling'}</span>;
}

/** What a call outside any run is doing, and for how long. */
export function TimedPhase({ progress }: { progress: CallProgress }): ReactNode {
  const { phase, ms } = phaseAt(progress, useNow(true));
  return (
    <span className="figures faint" role="timer">
      {PHASE_NAMES[phase]} {formatElapsed(ms)}
    </span>
  );
}

export function Elapsed({ since }: { since: number }): ReactNode {
  return formatElapsed(useNow(true) - since);
}
