import type { ReactNode } from 'react';
import type { Call } from '../../run/state/calls';
import { useNow } from '../controls/hooks/use-now';
import { useSession } from '../session/store';
import { formatElapsed, PHASE_NAMES } from './progress';

/** What a call under way is doing. Only the tab that drives the run knows more than that it is calling. */
export function CallPhase({ run, call }: { run: string; call: Call }): ReactNode {
  const phase = useSession(run, ({ streaming }) => streaming?.get(call.id)?.phase);
  return <span className="badge accent call-phase">{phase ? PHASE_NAMES[phase] : 'Calling'}</span>;
}

export function Elapsed({ since }: { since: number }): ReactNode {
  return formatElapsed(useNow(true) - since);
}
