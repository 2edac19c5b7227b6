import type { ReactNode } from 'react';
import { isSilent } from '../../../models/progress';
import type { RunState } from '../../../run/state/state';
import { Button } from '../../controls/Button';
import { useNow } from '../../controls/hooks/use-now';
import { retryNow, retrySilent } from '../../session/commands';
import { useSession } from '../../session/store';
import { activityOf, type Progress } from './activity';
import { CallStatus } from './CallStatus';

export function StatusLine({ state, progress }: { state: RunState; progress: Progress }): ReactNode {
  const now = Math.max(useNow(state.status === 'running'), state.time);
  const streaming = useSession(state.id, (session) => session.streaming);
  const { tone, headline, detail, call, retryAt } = activityOf(state, progress, now, streaming);
  const attempts = tone === 'busy' ? streaming : null;
  // The calls that evaluations make are too many to show, unless one of them has gone silent.
  const silent = [...(attempts?.values() ?? [])].find((attempt) => isSilent(attempt, now));
  const shown = silent ?? (call === undefined ? undefined : attempts?.get(call));
  return (
    <div className="status-line">
      <span className={`key status-dot ${tone}`} />
      <div>
        <p className="status-headline" role="status" aria-live={state.stop ? 'polite' : 'off'}>
          {headline}
        </p>
        <p className={silent ? 'faint status-detail silent' : 'faint status-detail'} title={detail}>
          {shown ? <CallStatus call={shown} now={now} place={detail} /> : detail}
        </p>
      </div>
      {retryAt !== undefined && (
        <span className="figures soft countdown" role="timer">
          {Math.ceil((retryAt - now) / 1000)} s
        </span>
      )}
      {silent && (
        <Button
          variant="small"
          label="Retry now"
          title="Gives up the silent request, which may still be billed, and sends it again"
          onClick={() => retrySilent(state.id)}
        />
      )}
      {tone === 'waiting' && <Button variant="small" label="Retry now" onClick={() => retryNow(state.id)} />}
    </div>
  );
}
