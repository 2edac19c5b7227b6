import { PencilLine } from 'lucide-react';
import { Tabs } from 'radix-ui';
import { lazy, Suspense, useEffect, useMemo, type CSSProperties, type ReactNode } from 'react';
import { historyOf } from '../../analysis/history';
import { factsOf } from '../../problem/evaluators/kinds';
import type { RunState } from '../../run/state/state';
import { awaitedQuestion } from '../../searches/pareto/proposers/chat/question';
import { awaitingApproval } from '../../searches/pareto/state/guidance';
import { guidanceOf } from '../../searches/pareto/state/state';
import { goTo } from '../app/route';
import { CandidatePanel } from '../candidates/CandidatePanel';
import { FrontCard } from '../chart/front/FrontCard';
import { HypervolumeCard } from '../chart/hypervolume/HypervolumeCard';
import { useSize } from '../chart/use-size';
import { QuestionCard } from '../chat/QuestionCard';
import { PreferencesCard } from '../choose/PreferencesCard';
import { Shortlist } from '../choose/Shortlist';
import { TradeOffs } from '../choose/TradeOffs';
import { usePreferences } from '../choose/preferences';
import { Button } from '../controls/Button';
import { WaitingCard } from '../manual/WaitingCard';
import { RequirementsCard } from '../requirements/RequirementsCard';
import { useMomentAsItWas } from '../revision/use-moment-as-it-was';
import { useIsBinned } from '../runs/store';
import { useSession } from '../session/store';
import { PARETO_SETTINGS_VIEW } from '../settings/ProposerField';
import { ActiveSteering } from '../steer/ActiveSteering';
import { AimCard } from '../steer/AimCard';
import { ApprovalCard } from '../steer/ApprovalCard';
import { ModelNotesCard } from '../steer/ModelNotesCard';
import { NarrowCard } from '../steer/NarrowCard';
import { PaceCard } from '../steer/PaceCard';
import { useQueueStatus } from '../timeline/use-queue-status';
import { RunDetails } from './RunDetails';
import { RunNotices } from './RunNotices';
import { RunHeader, type HeaderParts } from './header/RunHeader';
import { PARETO_PROGRESS } from './header/pareto-progress';
import { momentOf } from './moment';
import { MODES, useMode } from './use-mode';
import { useView } from './view';

const Understand = lazy(() => import('../understand/Understand'));
const CurvesCard = lazy(() => import('../curves/CurvesCard'));
const Compare = lazy(() => import('../compare/Compare'));

const HEADER: HeaderParts = {
  progress: PARETO_PROGRESS,
  settingsView: PARETO_SETTINGS_VIEW,
  exports: {
    logContents: "It holds the evaluator's source and every prompt and reply, but no key.",
    canWriteBack: true,
  },
};

/** A run of the Pareto search. It opens on the front, and each other mode is one click away. */
export default function Workbench({ state }: { state: RunState }): ReactNode {
  const [mode, setMode] = useMode(state.id);
  const generation = useView((view) => (mode === 'understand' ? null : view.generation));
  const added = useView(({ expected }) => (expected === null ? null : state.seen.get(expected)));
  useEffect(() => {
    if (added) useView.setState({ selected: added, expected: null, generation: null });
  }, [added]);
  const preferences = usePreferences(state.id);
  const queue = useQueueStatus(state.problem);
  const history = useMemo(() => historyOf(state), [state]);
  const present = useMemo(
    () => momentOf(state, history, generation, preferences),
    [state, history, generation, preferences],
  );
  // Generations are compared under one problem, which is the one that stands.
  const moment = useMomentAsItWas(present, mode === 'compare' ? null : generation);
  const binned = useIsBinned(state.id);
  const question = binned ? null : awaitedQuestion(state);

  const inProgram = useSession(state.id, (session) => session.inProgram);
  // The chart gives up the height that the notices take, so that all of it stays on the screen.
  const [notices, { height: above }] = useSize();
  const forms = !binned && (
    <>
      {state.stop?.reason === 'waiting' && !inProgram && <WaitingCard state={state} />}
      {state.status === 'paused' && awaitingApproval(state).length > 0 && <ApprovalCard state={state} />}
    </>
  );
  // It holds between the batches too, so that the chart keeps its size while one is proposed.
  const hasForms =
    (factsOf(state.problem.evaluator).byHand === true && !inProgram) ||
    guidanceOf(state).approvedUpTo !== null;
  // Beneath a question, the candidate comes before the hypervolume, so that a selection can be seen.
  const hasProgress = mode === 'front' || mode === 'compare';
  return (
    <main className="page stack run-page" style={{ '--above': `${above}px` } as CSSProperties}>
      <div>
        <RunHeader state={state} generation={generation} parts={HEADER} />
        <div ref={notices} className="run-notices">
          <RunNotices state={state} queue={queue} />
        </div>
      </div>
      <Tabs.Root className="stack modes" value={mode} onValueChange={setMode}>
        <div className="row">
          <Tabs.List className="tabs" aria-label="Views of the run">
            {Object.entries(MODES).map(([name, label]) => (
              <Tabs.Trigger key={name} value={name}>
                {label}
              </Tabs.Trigger>
            ))}
          </Tabs.List>
          <ActiveSteering state={state} />
          {!binned && (
            <Button
              variant="quiet small edit-problem"
              title="Edit the problem"
              icon={PencilLine}
              label="Edit the problem"
              onClick={() => goTo({ page: 'revise', id: state.id })}
            />
          )}
        </div>
        <Tabs.Content value={mode} className="run-layout" tabIndex={-1}>
          <div className={hasForms ? 'stack run-main with-forms' : 'stack run-main'}>
            {(mode === 'understand' || mode === 'compare') && forms}
            <Suspense>
              {mode === 'understand' ? (
                <Understand moment={moment} />
              ) : mode === 'compare' ? (
                <Compare moment={moment} />
              ) : (
                <>
                  <FrontCard moment={moment} />
                  {forms}
                </>
              )}
            </Suspense>
          </div>
          <div className="run-side">
            {question && <QuestionCard key={question.call} state={state} question={question} />}
            {mode !== 'understand' && !(question && hasProgress) && (
              <div className="stack run-aside">
                {mode === 'steer' ? (
                  <>
                    <PaceCard moment={present} />
                    <AimCard state={state} />
                  </>
                ) : mode === 'choose' ? (
                  <PreferencesCard moment={moment} />
                ) : (
                  <HypervolumeCard moment={moment} />
                )}
              </div>
            )}
            <CandidatePanel moment={moment} />
            {question && hasProgress && <HypervolumeCard moment={moment} />}
          </div>
          <div className="stack run-beneath">
            {mode === 'front' && moment.state.problem.steps && (
              <Suspense>
                <CurvesCard moment={moment} />
              </Suspense>
            )}
            {mode === 'front' && <RunDetails moment={moment} queue={queue} />}
            {mode === 'steer' && (
              <>
                <RequirementsCard state={state} />
                <NarrowCard state={state} />
                <ModelNotesCard state={state} />
              </>
            )}
            {mode === 'choose' && (
              <>
                <TradeOffs moment={moment} />
                <Shortlist state={state} />
              </>
            )}
          </div>
        </Tabs.Content>
      </Tabs.Root>
    </main>
  );
}
