import type { ReactNode } from 'react';
import type { RunState } from '../../../run/state/state';
import { Button } from '../../controls/Button';
import { useNow } from '../../controls/hooks/use-now';
import { retryNow } from '../../session/commands';
import { useSession } from '../../session/store';
import { activityOf, type Progress } from './activity';

export function StatusLine({ state, progress }: { state: RunState; progress: Progress }): ReactNode {
  const now = Math.max(useNow(state.status === 'running'), state.time);
  const streaming = useSession(state.id, (session) => session.streaming);
  const here = useSession(state.id, ({ driver }) => driver === 'here');
  const reply = streaming?.length && state.calls[streaming.call - 1]?.status === 'calling' ? streaming : null;
  const { tone, headline, detail, call, retryAt } = activityOf(state, progress, now, reply?.call);
  return (
    <div className="status-line">
      <span className={`key status-dot ${tone}`} />
      <div>
        <p className="status-headline" role="status" aria-live={state.stop ? 'polite' : 'off'}>
          {headline}
        </p>
        <p className="faint status-detail" title={detail}>
          {call !== undefined && reply ? <code>{reply.tail.replace(/\s+/g, ' ').slice(-90)}</code> : detail}
        </p>
      </div>
      {retryAt !== undefined && (
        <span className="figures soft countdown" role="timer">
          {Math.ceil((retryAt - now) / 1000)} s
        </span>
      )}
      {tone === 'waiting' && here && (
        <Button variant="small" label="Retry now" onClick={() => retryNow(state.id)} />
      )}
    </div>
  );
}
