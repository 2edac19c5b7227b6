import type { ReactNode } from 'react';
import { isSilent, phaseAt } from '../../../models/progress';
import type { Streaming } from '../../../worker/api';
import { formatElapsed, PHASE_NAMES } from '../../calls/progress';

/** What a call is doing and for how long. The two keep one width, so that the words after them stay in place. */
export function CallStatus({ call, now, place }: { call: Streaming; now: number; place: string }): ReactNode {
  const { phase, tail } = call;
  const shown = phaseAt(call, now);
  const silent = isSilent(call, now);
  const why =
    phase === 'waiting' ? 'Nothing has come yet. Some models think in silence.' : 'The model has gone quiet.';
  return (
    <>
      <span className="figures soft call-status">
        {PHASE_NAMES[shown.phase]} {formatElapsed(shown.ms)}
      </span>{' '}
      {silent ? why : phase === 'writing' ? <code>{tail.replace(/\s+/g, ' ').slice(-90)}</code> : place}
    </>
  );
}
