import { ArrowRightToLine, Pause, Play, Settings2, Square } from 'lucide-react';
import { useEffect, useState, type MouseEventHandler, type ReactNode } from 'react';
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
import { finishAndPause, measureAgain, pauseRun, resumeRun, stopRun } from '../../session/commands';
import { useSession } from '../../session/store';
import { ContinueDialog } from '../../settings/ContinueDialog';
import type { SettingsView } from '../../settings/SettingsFields';
import { select, useView } from '../view';

/** Ignores the second half of a double click, which would hit another button once the run's status has changed. */
function once(action: () => void): MouseEventHandler {
  return ({ detail }) => {
    if (detail <= 1) action();
  };
}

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
  const elsewhere = useSession(id, ({ driver }) => driver === 'elsewhere');
  const models = useModels();
  const { lacking } = models;
  const chat = !inProgram && goesOnByChat(models, state);
  const lacksMain = usesModel(settings.proposer) && !connected && !chat;
  const needed = !inProgram && (state.problem.evaluationCallsModel ? lacking : lacksMain && 'main');
  const resume = (): void => (needed ? editConnection(needed) : resumeRun(id, { chat }));
  const pause = (): void => pauseRun(id);
  const finish = (): void => {
    setFinishing(true);
    finishAndPause(id);
  };

  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      // Esc pauses only when there is no dialog, menu or selection to close, since an interrupted call may be billed.
      if (event.key !== 'Escape' || event.defaultPrevented || event.repeat) return;
      const { selected, brush } = useView.getState();
      if (selected !== null) select(null);
      else if (Object.keys(brush).length > 0) useView.setState({ brush: {} });
      else if (running && !elsewhere) pauseRun(id);
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, [id, running, elsewhere]);

  const stopButton = <Button icon={Square} label="Stop" onClick={once(() => stopRun(id))} />;
  if ((binned && !running) || state.problem.sealed) return null;
  // A program that asks and tells decides by itself when its run goes on.
  if (inProgram && factsOf(state.problem.evaluator).byHand) return null;
  if (running && elsewhere) {
    return (
      <>
        <span className="badge accent">Running in another tab</span>
        <Button icon={ArrowRightToLine} label="Take over" onClick={resume} />
      </>
    );
  }
  if (running) {
    return (
      <>
        <Button key="pause" icon={Pause} label="Pause" title="Pause (Esc)" onClick={once(pause)} />
        {(inProgram || searchFor(state.problem).usesTaskModel || factsOf(state.problem.evaluator).costly) && (
          <Button
            label="Finish, then pause"
            title="Let the measurements that have begun finish, so that none is lost"
            aria-pressed={finishing}
            onClick={once(finish)}
          />
        )}
        {stopButton}
      </>
    );
  }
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
          onClick={once(resume)}
        />
      )}
      <Button
        icon={ended ? Play : Settings2}
        label={continueLabel}
        onClick={once(() => setContinuing(true))}
      />
      {!ended && stopButton}
      {continuing && (
        <ContinueDialog state={state} view={settingsView} onClose={() => setContinuing(false)} />
      )}
    </>
  );
}
