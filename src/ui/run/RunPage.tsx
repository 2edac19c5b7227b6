import { Tabs } from 'radix-ui';
import { useEffect, useMemo, type ReactNode } from 'react';
import { historyOf } from '../../run/history';
import type { RunState } from '../../run/state';
import { hrefOf, useTitle } from '../app/route';
import { CandidatePanel } from '../candidates/CandidatePanel';
import { CandidateTable } from '../candidates/CandidateTable';
import { FrontCard } from '../chart/FrontCard';
import { HypervolumeCard } from '../chart/HypervolumeCard';
import { Failures } from '../failures/Failures';
import { Insights } from '../insights/Insights';
import { ProblemOverview } from '../problem/ProblemOverview';
import { useSessions } from '../session/store';
import { momentOf } from './moment';
import { RunHeader } from './RunHeader';
import { FRESH_VIEW, useView } from './view';
import './run.css';

export default function RunPage({ id }: { id: string }): ReactNode {
  const state = useSessions((sessions) => sessions[id]?.state);
  useTitle(state?.problem.name ?? null);
  useEffect(() => () => useView.setState(FRESH_VIEW), []);
  if (state) return <Workbench state={state} />;
  return (
    <main className="empty">
      This run is not in this tab. <a href={hrefOf({ page: 'start' })}>Start a new one.</a>
    </main>
  );
}

function Workbench({ state }: { state: RunState }): ReactNode {
  const generation = useView((view) => view.generation);
  const history = useMemo(() => historyOf(state), [state]);
  const moment = useMemo(() => momentOf(state, history, generation), [state, history, generation]);
  return (
    <main className="page stack">
      <RunHeader state={state} />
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
          <Tabs.Content value="problem">
            <ProblemOverview problem={state.problem} />
          </Tabs.Content>
        </Tabs.Root>
      </div>
    </main>
  );
}
