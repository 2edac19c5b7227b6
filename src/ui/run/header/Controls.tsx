import { ArrowRightToLine, Pause, Play, Settings2, Square } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { CHAT } from '../../../models/connection';
import { factsOf } from '../../../problem/evaluators/kinds';
import { isCeiling } from '../../../run/limits/stop';
import { usesModel } from '../../../run/settings/proposers';
import type { RunState } from '../../../run/state/state';
import { lastModel } from '../../../searches/calls';
import { awaitedQuestion } from '../../../searches/pareto/proposers/chat/question';
import { awaitingApproval } from '../../../searches/pareto/state/guidance';
import { guidanceOf } from '../../../searches/pareto/state/state';
import { searchFor } from '../../../searches/table';
import { goesOnByChat, useModels } from '../../connection/models';
import { editConnection, isUsable, useConnection } from '../../connection/store';
import { Button } from '../../controls/Button';
import { useIsBinned } from '../../runs/store';
import {
  finishAndPause,
  measureAgain,
  pauseRun,
  resumeRun,
  stopRun,
  takeOverRun,
} from '../../session/commands';
import { useSession } from '../../session/store';
import { ContinueDialog } from '../../settings/ContinueDialog';
import type { SettingsView } from '../../settings/SettingsFields';
import { useEscape } from './use-escape';

interface Props {
  readonly state: RunState;
  readonly settingsView: SettingsView;
}

export function Controls({ state, settingsView }: Props): ReactNode {
  const { id, stop, settings } = state;
  const [continuing, setContinuing] = useState(false);
  const connection = useConnection((store) => store.connection);
  const inProgram = useSession(id, (session) => session.inProgram);
  const connected = !inProgram && isUsable(connection);
  const binned = useIsBinned(id);
  const running = stop === null;
  const [finishing, setFinishing] = useState(false);
  if (finishing && !running) setFinishing(false);
  if (continuing && running) setContinuing(false);
  const elsewhere = useSession(id, ({ driver }) => driver === 'elsewhere');
  const models = useModels();
  const { lacking } = models;
  const chat = !inProgram && goesOnByChat(models, state);
  const lacksMain = usesModel(settings.proposer) && !connected && !chat;
  const needed = !inProgram && (state.problem.evaluationCallsModel ? lacking : lacksMain && 'main');
  const goOnWith = (command: typeof takeOverRun): void =>
    needed ? editConnection(needed) : command(id, { chat });
  const pause = (): void => pauseRun(id);
  const finish = (): void => {
    setFinishing(true);
    finishAndPause(id);
  };

  useEscape(running && !elsewhere ? pause : null);

  const stopButton = <Button icon={Square} label="Stop" onClick={() => stopRun(id)} />;
  if ((binned && !running) || state.problem.sealed) return null;
  // A program that asks and tells decides by itself when its run goes on.
  if (inProgram && factsOf(state.problem.evaluator).byHand) return null;
  if (running) {
    return (
      <>
        {elsewhere && (
          <>
            <span className="badge accent">Running in another tab</span>
            <Button icon={ArrowRightToLine} label="Take over" onClick={() => goOnWith(takeOverRun)} />
          </>
        )}
        <Button
          key="pause"
          icon={Pause}
          label="Pause"
          title={elsewhere ? undefined : 'Pause (Esc)'}
          onClick={pause}
        />
        {(inProgram || searchFor(state.problem).usesTaskModel || factsOf(state.problem.evaluator).costly) && (
          <Button
            label="Finish, then pause"
            title="Let the measurements that have begun finish, so that none is lost"
            aria-pressed={finishing}
            onClick={finish}
          />
        )}
        {stopButton}
      </>
    );
  }
  // Only the tab that holds the unsaved results can store them.
  if (elsewhere && stop.reason === 'storage') return null;
  const model = lastModel(state);
  const next = connected ? connection.model : chat ? CHAT : model;
  const resumeLabel = model && next !== model ? `Resume with ${chat ? 'any chat' : next}` : 'Resume';
  const isAsking = awaitedQuestion(state) !== null;
  const waits = stop.reason === 'waiting' || awaitingApproval(state).length > 0 || (isAsking && chat);
  const ended = stop.status === 'completed' || isCeiling(stop.reason);
  if (ended && state.requeued.size > 0 && stop.reason !== 'time' && stop.reason !== 'stopped') {
    const measure = (): void => measureAgain(id, { type: 'tryAgain', ids: [], changes: {} });
    return <Button icon={Play} label="Measure the queued" onClick={measure} />;
  }
  if ((stop.reason === 'exhausted' && guidanceOf(state).added.length === 0) || stop.reason === 'candidates')
    return null;
  const continueLabel =
    stop.reason === 'imported' ? 'Continue from these' : ended ? 'Continue with more' : 'Settings';
  return (
    <>
      {!ended && !waits && (
        <Button
          key="resume"
          variant={isAsking ? '' : 'primary'}
          icon={Play}
          label={resumeLabel}
          onClick={() => goOnWith(resumeRun)}
        />
      )}
      <Button icon={ended ? Play : Settings2} label={continueLabel} onClick={() => setContinuing(true)} />
      {!ended && stopButton}
      {continuing && (
        <ContinueDialog state={state} view={settingsView} onClose={() => setContinuing(false)} />
      )}
    </>
  );
}
