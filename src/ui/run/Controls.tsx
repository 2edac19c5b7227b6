import { ArrowRightToLine, Pause, Play, Settings2, Square } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import type { RunState } from '../../run/state';
import { isCeiling } from '../../run/stop';
import { editConnection, isUsable, useConnection } from '../connection/store';
import { measureAgain, pauseRun, resumeRun, stopRun } from '../session/commands';
import { useSession } from '../session/store';
import { ContinueDialog } from '../settings/ContinueDialog';

export function Controls({ state }: { state: RunState }): ReactNode {
  const { id, stop, settings } = state;
  const [continuing, setContinuing] = useState(false);
  const connected = useConnection(({ connection }) => isUsable(connection));
  const running = stop === null;
  const elsewhere = useSession(id, ({ driver }) => driver === 'elsewhere');
  const resume = (): void => (settings.proposer === 'model' && !connected ? editConnection() : resumeRun(id));

  useEffect(() => {
    if (!running || elsewhere) return undefined;
    const onKey = (event: KeyboardEvent): void => {
      // A dialog or a menu takes Esc for itself.
      if (event.key === 'Escape' && !event.defaultPrevented) pauseRun(id);
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, [id, running, elsewhere]);

  const stopButton = (
    <button className="button" onClick={() => stopRun(id)}>
      <Square />
      Stop
    </button>
  );
  if (running && elsewhere) {
    return (
      <>
        <span className="badge accent">Running in another tab</span>
        <button className="button" onClick={resume}>
          <ArrowRightToLine />
          Take over
        </button>
      </>
    );
  }
  if (running) {
    return (
      <>
        <button className="button" title="Pause (Esc)" onClick={() => pauseRun(id)}>
          <Pause />
          Pause
        </button>
        {stopButton}
      </>
    );
  }
  const ended = stop.status === 'completed' || isCeiling(stop.reason);
  if (ended && state.requeued.size > 0 && stop.reason !== 'time' && stop.reason !== 'stopped') {
    return (
      <button className="button" onClick={() => measureAgain(id, { type: 'tryAgain', ids: [], changes: {} })}>
        <Play />
        Measure the queued
      </button>
    );
  }
  if (stop.reason === 'exhausted' || stop.reason === 'candidates') return null;
  return (
    <>
      {!ended && (
        <button className="button primary" onClick={resume}>
          <Play />
          Resume
        </button>
      )}
      <button className="button" onClick={() => setContinuing(true)}>
        {ended ? <Play /> : <Settings2 />}
        {ended ? 'Continue with more' : 'Settings'}
      </button>
      {!ended && stopButton}
      {continuing && <ContinueDialog state={state} onClose={() => setContinuing(false)} />}
    </>
  );
}
