import type { ReactNode } from 'react';
import { isSilent } from '../../../models/progress';
import type { Streaming } from '../../../worker/api';
import { formatElapsed, PHASE_NAMES } from '../../calls/progress';

/** What a call is doing and for how long. The two keep one width, so that the words after them stay in place. */
export function CallStatus({ call, now, place }: { call: Streaming; now: number; place: string }): ReactNode {
  const { phase, since, heardAt, tail } = call;
  const silent = isSilent(call, now);
  const why =
    phase === 'waiting' ? 'Nothing has come yet. Some models think in silence.' : 'The model has gone quiet.';
  return (
    <>
      <span className="figures soft call-status">
        {silent && phase === 'writing'
          ? `Waiting ${formatElapsed(now - heardAt)}`
          : `${PHASE_NAMES[phase]} ${formatElapsed(now - since)}`}
      </span>{' '}
      {silent ? why : phase === 'writing' ? <code>{tail.replace(/\s+/g, ' ').slice(-90)}</code> : place}
    </>
  );
}
