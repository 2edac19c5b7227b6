import type { ReactNode } from 'react';
import type { RunState } from '../../run/state/state';
import { searchFor } from '../../searches/table';
import { Button } from '../controls/Button';
import { trialsOf } from '../import/past-trials';
import { editCopy } from '../problem/reuse';

/** The overview of a run's problem, below buttons that open a copy of it in the editor. */
export function ProblemTab({ state, overview }: { state: RunState; overview: ReactNode }): ReactNode {
  const { problem, front } = state;
  if (problem.sealed) return overview;
  const editWithResults = (): void =>
    editCopy(problem, { pastTrials: { source: problem.name, trials: trialsOf(state) } });
  return (
    <>
      <div className="row table-tools">
        <Button variant="small" label="Use this problem for a new run" onClick={() => editCopy(problem)} />
        {front.length > 0 && !searchFor(problem).objectionToImporting && (
          <Button variant="small" label="Use it with these results" onClick={editWithResults} />
        )}
      </div>
      {overview}
    </>
  );
}
