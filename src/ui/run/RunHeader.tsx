import { useMemo, type ReactNode } from 'react';
import type { RunState } from '../../run/state';
import { Notice } from '../controls/Notice';
import { ExportMenu } from '../export/ExportMenu';
import { SimulatedBadge } from '../problem/ProblemOverview';
import { useSessions } from '../session/store';
import { PROPOSER_LABELS } from '../settings/SettingsFields';
import { needsAttention } from './activity';
import { Controls } from './Controls';
import { Meters } from './Meters';
import { StatusLine } from './StatusLine';

export function RunHeader({ state }: { state: RunState }): ReactNode {
  const { id, problem, settings, stop, calls } = state;
  const error = useSessions((sessions) => sessions[id]?.error);
  const model = useMemo(
    () => (settings.proposer === 'model' ? calls.at(-1)?.model : undefined),
    [settings, calls],
  );
  return (
    <div className="stack run-header">
      <div className="row apart">
        <div className="row">
          <h1>{problem.name}</h1>
          {problem.simulated && <SimulatedBadge />}
          <span className="faint">
            {model ?? `${PROPOSER_LABELS[settings.proposer]} proposer`} · seed {settings.seed}
          </span>
        </div>
        <div className="row">
          <Controls state={state} />
          <ExportMenu state={state} />
        </div>
      </div>
      <div className="card status-bar">
        <StatusLine state={state} />
        <Meters state={state} />
      </div>
      {stop && needsAttention(stop) && <Notice warm>{stop.message}</Notice>}
      {error && <Notice warm>{error}</Notice>}
    </div>
  );
}
