import { Tabs } from 'radix-ui';
import type { ReactNode } from 'react';
import type { QueueStatus } from '../../evaluators/queue/status';
import type { RunState } from '../../run/state/state';
import { Calls } from '../calls/Calls';
import { CandidateTable } from '../candidates/CandidateTable';
import { Failures } from '../failures/Failures';
import { trialsOf } from '../import/past-trials';
import { Insights } from '../insights/Insights';
import { ProblemOverview } from '../problem/ProblemOverview';
import { editCopy } from '../problem/reuse';
import { Timeline } from '../timeline/Timeline';
import type { Moment } from './moment';

/** The lists beneath the chart. */
export function RunDetails({ moment, queue }: { moment: Moment; queue: QueueStatus | null }): ReactNode {
  const { state } = moment;
  return (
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
        <Tabs.Trigger value="timeline">{queue ? 'Workers' : 'Timeline'}</Tabs.Trigger>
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
      <Tabs.Content value="timeline">
        <Timeline moment={moment} queue={queue} />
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
  );
}

/** Opens the run's problem in the editor, where its ranges or its evaluator can change. */
function reuse(state: RunState, withResults: boolean): void {
  const { problem } = state;
  const pastTrials = withResults ? { source: problem.name, trials: trialsOf(state) } : undefined;
  editCopy(problem, { pastTrials });
}
