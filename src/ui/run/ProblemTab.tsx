import type { ReactNode } from 'react';
import type { RunState } from '../../run/state/state';
import { searchFor } from '../../searches/table';
import { Button } from '../controls/Button';
import { trialsOf } from '../import/past-trials';
import { setUpAgain } from '../served/served-problem';

/** The overview of a run's problem, below buttons that set up a new run of it. */
export function ProblemTab({ state, overview }: { state: RunState; overview: ReactNode }): ReactNode {
  const { problem, front } = state;
  if (problem.sealed) return overview;
  const editWithResults = (): void =>
    void setUpAgain(problem, { source: problem.name, trials: trialsOf(state) });
  return (
    <>
      <div className="row table-tools">
        <Button
          variant="small"
          label="Use this problem for a new run"
          onClick={() => void setUpAgain(problem)}
        />
        {front.length > 0 && !searchFor(problem).objectionToImporting && (
          <Button variant="small" label="Use it with these results" onClick={editWithResults} />
        )}
      </div>
      {overview}
    </>
  );
}
