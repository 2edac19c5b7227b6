import { Tabs } from 'radix-ui';
import { lazy, useEffect, useMemo, type ReactNode } from 'react';
import { historyOf } from '../../run/history';
import type { RunState } from '../../run/state';
import { useTitle } from '../app/route';
import { Calls } from '../calls/Calls';
import { CandidatePanel } from '../candidates/CandidatePanel';
import { CandidateTable } from '../candidates/CandidateTable';
import { FrontCard } from '../chart/FrontCard';
import { HypervolumeCard } from '../chart/HypervolumeCard';

import { Failures } from '../failures/Failures';
import { Insights } from '../insights/Insights';
import { trialsOf } from '../import/past-trials';
import { useRunRecord } from '../library/store';
import { WaitingCard } from '../manual/WaitingCard';
import { editCopy } from '../problem/reuse';
import { ProblemOverview } from '../problem/ProblemOverview';

import { momentOf } from './moment';
import { RunHeader } from './RunHeader';
import { FRESH_VIEW, useView } from './view';
import { WithRun } from './WithRun';
import './run.css';

const PromptWorkbench = lazy(() => import('../prompt/PromptWorkbench'));

export default function RunPage({ id }: { id: string }): ReactNode {
  useTitle(useRunRecord(id)?.name ?? null);
  useEffect(() => () => useView.setState(FRESH_VIEW), []);
  return (
    <WithRun id={id}>
      {(state) =>
        state.evolution ? (
          <PromptWorkbench state={state} evolution={state.evolution} />
        ) : (
          <Workbench state={state} />
        )
      }
    </WithRun>
  );
}

/** Opens the run's problem in the editor, where its ranges or its evaluator can change. */
function reuse(state: RunState, withResults: boolean): void {
  const { problem } = state;
  const pastTrials = withResults ? { source: problem.name, trials: trialsOf(state) } : undefined;
  editCopy(problem, { pastTrials });
}

function Workbench({ state }: { state: RunState }): ReactNode {
  const generation = useView((view) => view.generation);
  const history = useMemo(() => historyOf(state), [state]);
  const moment = useMemo(() => momentOf(state, history, generation), [state, history, generation]);
  return (
    <main className="page stack">
      <RunHeader state={state} />
      {state.stop?.reason === 'waiting' && <WaitingCard state={state} />}
      <div className="run-layout">
        <FrontCard moment={moment} />
        <div className="run-side">
          <HypervolumeCard moment={moment} />
          <CandidatePanel moment={moment} />
        </div>
        <Tabs.Root className="card run-tabs" defaultValue="candidates">
          <Tabs.List className="tabs" aria-label="Details of the run">
            <Tabs.Trigger value="candidates">
              Candidates <span className="badge figures">{state.candidates.length}</span>
            </Tabs.Trigger>
            <Tabs.Trigger value="failures">
              Failures{' '}
              <span className={`badge figures ${state.failed.length > 0 ? 'warm' : ''}`}>
                {state.failed.length}
              </span>
            </Tabs.Trigger>
            <Tabs.Trigger value="insights">Insights</Tabs.Trigger>
            <Tabs.Trigger value="activity">Activity</Tabs.Trigger>
            <Tabs.Trigger value="problem">Problem</Tabs.Trigger>
          </Tabs.List>
          <Tabs.Content value="candidates">
            <CandidateTable moment={moment} />
          </Tabs.Content>
          <Tabs.Content value="failures">
            <Failures state={state} />
          </Tabs.Content>
          <Tabs.Content value="insights">
            <Insights moment={moment} />
          </Tabs.Content>
          <Tabs.Content value="activity">
            <Calls state={state} />
          </Tabs.Content>
          <Tabs.Content value="problem">
            <div className="row table-tools">
              <button className="button small" onClick={() => reuse(state, false)}>
                Use this problem for a new run
              </button>
              {state.front.length > 0 && (
                <button className="button small" onClick={() => reuse(state, true)}>
                  Use it with these results
                </button>
              )}
            </div>
            <ProblemOverview problem={state.problem} />
          </Tabs.Content>
        </Tabs.Root>
      </div>
    </main>
  );
}
