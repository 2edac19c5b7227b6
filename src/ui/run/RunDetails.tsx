import type { ReactNode } from 'react';
import type { QueueStatus } from '../../evaluators/queue/status';
import { Beliefs } from '../beliefs/Beliefs';
import { Calls } from '../calls/Calls';
import { CandidateTable } from '../candidates/CandidateTable';
import { Failures } from '../failures/Failures';
import { Insights } from '../insights/Insights';
import { ProblemOverview } from '../problem/ProblemOverview';
import { Timeline } from '../timeline/Timeline';
import { DetailTabs } from './DetailTabs';
import type { Moment } from './moment';
import { ProblemTab } from './ProblemTab';

/** The lists beneath the chart. */
export function RunDetails({ moment, queue }: { moment: Moment; queue: QueueStatus | null }): ReactNode {
  const { state } = moment;
  const overview = <ProblemOverview problem={state.problem} />;
  const insights = (
    <>
      <Beliefs state={state} />
      <Insights moment={moment} />
    </>
  );
  const failed = state.failed.length;
  return (
    <DetailTabs
      tabs={[
        { label: 'Candidates', count: state.candidates.length, content: <CandidateTable moment={moment} /> },
        { label: 'Failures', count: failed, warm: failed > 0, content: <Failures state={state} /> },
        { label: 'Insights', content: insights },
        { label: queue ? 'Workers' : 'Timeline', content: <Timeline moment={moment} queue={queue} /> },
        { label: 'Activity', content: <Calls state={state} /> },
        { label: 'Problem', content: <ProblemTab state={state} overview={overview} /> },
      ]}
    />
  );
}
