import { useMemo, useState, type ReactNode } from 'react';
import { shorten } from '../../base/wording';
import { canTryAgain, failedInPassing } from '../../engine/again';
import { isFailed, wasMeasured } from '../../run/candidate';
import { groupByCause, type Cause } from '../../run/causes';
import type { RunState } from '../../run/state/state';
import { CandidateLinks } from '../candidates/CandidateLinks';
import { InsightText } from '../insights/InsightText';
import { AgainButton } from './AgainButton';

const PAGE = 20;

export function Failures({ state }: { state: RunState }): ReactNode {
  const causes = useMemo(() => groupByCause(state.candidates.filter(isFailed)), [state.candidates]);
  const [shown, setShown] = useState(PAGE);
  if (causes.length === 0)
    return <p className="empty">No candidate has failed. Those that do are grouped here by their cause.</p>;
  return (
    <ul className="entries">
      {causes.slice(0, shown).map((cause) => (
        <CauseEntry key={`${cause.phase} ${cause.pattern}`} cause={cause} state={state} />
      ))}
      {causes.length > shown && (
        <li>
          <button className="link" onClick={() => setShown(shown + PAGE)}>
            Show more of the {causes.length} causes
          </button>
        </li>
      )}
    </ul>
  );
}

function CauseEntry({
  cause: { phase, pattern, candidates },
  state,
}: {
  cause: Cause;
  state: RunState;
}): ReactNode {
  const passing = candidates
    .filter((candidate) => canTryAgain(candidate) && failedInPassing(candidate))
    .map(({ id }) => id);
  const messages = new Set(candidates.map(({ failure }) => failure.message));
  const latest = candidates.at(-1);
  const explained =
    candidates.findLast(({ insight }) => insight && !insight.shared) ??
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
      {passing.length > 0 && <AgainButton state={state} type="tryAgain" ids={passing} />}
    </li>
  );
}
