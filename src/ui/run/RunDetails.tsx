import type { ReactNode } from 'react';
import type { QueueStatus } from '../../evaluators/queue/status';
import type { RunState } from '../../run/state/state';
import { Calls } from '../calls/Calls';
import { CandidateTable } from '../candidates/CandidateTable';
import { Button } from '../controls/Button';
import { Failures } from '../failures/Failures';
import { trialsOf } from '../import/past-trials';
import { Insights } from '../insights/Insights';
import { ProblemOverview } from '../problem/ProblemOverview';
import { editCopy } from '../problem/reuse';
import { Timeline } from '../timeline/Timeline';
import { DetailTabs } from './DetailTabs';
import type { Moment } from './moment';

/** The lists beneath the chart. */
export function RunDetails({ moment, queue }: { moment: Moment; queue: QueueStatus | null }): ReactNode {
  const { state } = moment;
  const failed = state.failed.length;
  return (
    <DetailTabs
      tabs={[
        { label: 'Candidates', count: state.candidates.length, content: <CandidateTable moment={moment} /> },
        { label: 'Failures', count: failed, warm: failed > 0, content: <Failures state={state} /> },
        { label: 'Insights', content: <Insights moment={moment} /> },
        { label: queue ? 'Workers' : 'Timeline', content: <Timeline moment={moment} queue={queue} /> },
        { label: 'Activity', content: <Calls state={state} /> },
        { label: 'Problem', content: <ProblemTab state={state} /> },
      ]}
    />
  );
}

/** The run's problem, with buttons that open a copy in the editor, where its ranges or its evaluator can change. */
function ProblemTab({ state }: { state: RunState }): ReactNode {
  const { problem, front } = state;
  const editWithResults = (): void =>
    editCopy(problem, { pastTrials: { source: problem.name, trials: trialsOf(state) } });
  return (
    <>
      <div className="row table-tools">
        <Button variant="small" label="Use this problem for a new run" onClick={() => editCopy(problem)} />
        {front.length > 0 && (
          <Button variant="small" label="Use it with these results" onClick={editWithResults} />
        )}
      </div>
      <ProblemOverview problem={problem} />
    </>
  );
}
