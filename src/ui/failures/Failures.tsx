import { useMemo, type ReactNode } from 'react';
import { shorten } from '../../base/wording';
import { canTryAgain, failedTransiently } from '../../engine/requeue';
import { isFailed, wasMeasured } from '../../run/candidate';
import { groupByCause, type Cause } from '../../run/causes';
import type { RunState } from '../../run/state/state';
import { CandidateLinks } from '../candidates/CandidateLinks';
import { ShowMore } from '../controls/ShowMore';
import { InsightText } from '../insights/InsightText';
import { AgainButton } from './AgainButton';

export function Failures({ state }: { state: RunState }): ReactNode {
  const causes = useMemo(() => groupByCause(state.candidates.filter(isFailed)), [state.candidates]);
  if (causes.length === 0)
    return <p className="empty">No candidate has failed. Those that do are grouped here by their cause.</p>;
  return (
    <ul className="entries">
      <ShowMore inList items={causes} first={20} label={() => `Show more of the ${causes.length} causes`}>
        {(cause) => <CauseEntry key={`${cause.phase} ${cause.pattern}`} cause={cause} state={state} />}
      </ShowMore>
    </ul>
  );
}

function CauseEntry({ cause, state }: { cause: Cause; state: RunState }): ReactNode {
  const { phase, pattern, candidates } = cause;
  const worthRetrying = candidates
    .filter((candidate) => canTryAgain(candidate) && failedTransiently(candidate))
    .map(({ id }) => id);
  const messages = new Set(candidates.map(({ failure }) => failure.message));
  const latest = candidates.at(-1);
  const explained =
    candidates.findLast(({ insight }) => insight?.source === 'model' && !insight.shared) ??
    candidates.findLast(({ insight }) => insight);
  return (
    <li className="stack">
      <div className="cause">
        <span className="count figures">{candidates.length} ×</span>
        <h2>{shorten(messages.size === 1 ? (latest?.failure.message ?? pattern) : pattern, 400)}</h2>
        <span className="badge">
          {phase}
          {!candidates.some(wasMeasured) && ', free'}
        </span>
      </div>
      {messages.size > 1 && latest && (
        <p className="faint prose">Latest: {shorten(latest.failure.message, 400)}</p>
      )}
      {explained?.insight && (
        <InsightText title={`Insight on candidate ${explained.id}`} insight={explained.insight} />
      )}
      <CandidateLinks ids={candidates.map(({ id }) => id)} />
      {worthRetrying.length > 0 && <AgainButton state={state} type="tryAgain" ids={worthRetrying} />}
    </li>
  );
}
