import type { ReactNode } from 'react';
import type { Candidate } from '../../run/candidate';
import type { RunState } from '../../run/state/state';
import { whySuspect } from '../../searches/pareto/code/suspicion';
import { CandidateLinks } from '../candidates/CandidateLinks';
import { Notice } from '../controls/Notice';
import { InsightText } from '../insights/InsightText';

const MOST_NAMED = 8;

/** Why a candidate's result is in doubt, if it is. */
export function Suspicion({ state, candidate }: { state: RunState; candidate: Candidate }): ReactNode {
  const why = whySuspect(state, candidate);
  if (!why) return null;
  const text = `${why} Read its code for a way around the measurement. “Confirm against…” tells whether it was luck.`;
  return (
    <div className="notice warm">
      <InsightText title="Too good to be true?" insight={{ text, source: 'computed' }} />
    </div>
  );
}

/** Names the members of the front whose results are in doubt. */
export function SuspectFront({ state }: { state: RunState }): ReactNode {
  const ids = state.front.filter((member) => whySuspect(state, member)).map(({ id }) => id);
  if (ids.length === 0) return null;
  return (
    <Notice warm>
      The front may be too good to be true. Read the code of <CandidateLinks ids={ids.slice(0, MOST_NAMED)} />
      {ids.length > MOST_NAMED && ` and ${ids.length - MOST_NAMED} more`} before you rely on it.
    </Notice>
  );
}
