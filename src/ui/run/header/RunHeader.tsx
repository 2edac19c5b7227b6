import { Terminal } from 'lucide-react';
import type { ReactNode } from 'react';
import type { RunState } from '../../../run/state/state';
import { callKindOf, lastModel } from '../../../searches/calls';
import { goTo } from '../../app/route';
import { ExportMenu, type ExportOptions } from '../../export/ExportMenu';
import { SimulatedBadge } from '../../problem/ProblemOverview';
import { RunMenu } from '../../runs/RunMenu';
import { useRunRecord } from '../../runs/store';
import { PROPOSER_LABELS } from '../../settings/ProposerField';
import type { SettingsView } from '../../settings/SettingsFields';
import { useSession } from '../../session/store';
import { Controls } from './Controls';
import { Meters } from './Meters';
import { Notices } from './Notices';
import { StatusLine } from './StatusLine';
import type { Progress } from './activity';

/** The parts of a run's header that differ from one search to another. */
export interface HeaderParts {
  readonly progress: Progress;
  readonly exports: ExportOptions;
  readonly settingsView: SettingsView;
}

interface Props {
  readonly state: RunState;
  /** The generation that is on screen. Null is the latest. */
  readonly generation: number | null;
  readonly parts: HeaderParts;
}

export function RunHeader({ state, generation, parts }: Props): ReactNode {
  const { id, problem, settings } = state;
  const record = useRunRecord(id);
  const task = state.calls.find((call) => callKindOf(problem, call).toTaskModel)?.model;
  const proposer = lastModel(state);
  const model =
    task && proposer && task !== proposer ? `${task}, with reflections by ${proposer}` : (proposer ?? task);
  const inProgram = useSession(state.id, (session) => session.inProgram);
  return (
    <div className="stack run-header">
      <div className="row apart">
        <div className="row">
          <h1>{record?.name ?? problem.name}</h1>
          {problem.simulated && <SimulatedBadge />}
          {state.stop?.reason !== 'imported' && (
            <span className="faint">
              {model ?? `${PROPOSER_LABELS[settings.proposer]} proposer`} · random seed {settings.seed}
            </span>
          )}
          {inProgram && (
            <span className="badge accent">
              <Terminal />
              Live from your program
            </span>
          )}
        </div>
        <div className="row run-actions">
          <Controls state={state} settingsView={parts.settingsView} />
          <ExportMenu
            state={state}
            generation={generation}
            name={record?.name ?? problem.name}
            options={parts.exports}
          />
          {record && <RunMenu run={record} onCopy={(copy) => goTo({ page: 'run', id: copy })} />}
        </div>
      </div>
      <div className="card row status-bar">
        <StatusLine state={state} progress={parts.progress} />
        <Meters state={state} />
      </div>
      <Notices state={state} />
    </div>
  );
}
