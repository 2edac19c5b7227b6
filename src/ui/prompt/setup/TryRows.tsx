import { FlaskConical } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Problem } from '../../../problem/schema';
import { promptProblemIn } from '../../../searches/prompt/problem/problem';
import type { TriedRow } from '../../../searches/prompt/scoring/try-rows';
import { rowById } from '../../../searches/prompt/state/state';
import { useModels } from '../../connection/models';
import { editConnection } from '../../connection/store';
import { Button } from '../../controls/Button';
import { Notice } from '../../controls/Notice';
import { useTask } from '../../controls/hooks/use-task';
import { tryOut } from '../../session/commands';
import { RowDetails } from '../rows/RowDetails';

/** Scores the seed on three rows outside any run, to see that the template and the metric do what is meant. */
export function TryRows({ problem }: { problem: Problem | null }): ReactNode {
  const { busy, result, error, start, cancel } = useTask<{ problem: Problem; rows: TriedRow[] }>();
  const { lacking } = useModels();
  const needed = problem?.evaluationCallsModel && lacking;
  const tried = result && promptProblemIn(result.problem);
  const hint = needed ? 'It needs a model.' : 'See what the seed answers, and how that is scored.';
  const run = (): void => {
    if (needed) editConnection(needed);
    else if (problem)
      start(async (signal) => {
        const rows = await tryOut<TriedRow[]>(problem, problem.seeds[0] ?? {}, signal);
        return rows && { problem, rows };
      });
  };
  return (
    <section className="card padded stack" aria-label="Try it on three rows">
      <div className="row apart">
        <div>
          <h2>Try it on three rows</h2>
          <p className="faint" role="status">
            {busy ? 'Scoring…' : problem ? hint : 'It needs the data, and a problem without errors.'}
          </p>
        </div>
        <div className="row">
          {busy && <Button variant="quiet" label="Cancel" onClick={cancel} />}
          <Button icon={FlaskConical} label="Try it" disabled={!problem} busy={busy} onClick={run} />
        </div>
      </div>
      {error && <Notice warm>{error}</Notice>}
      {result && result.problem !== problem && (
        <Notice>The problem has changed since these were scored.</Notice>
      )}
      {tried &&
        result.rows.map(({ row, read, result: scored }) => (
          <div key={row} className="tried-row">
            <RowDetails problem={tried} row={rowById(tried, row)} result={scored} read={read} />
          </div>
        ))}
    </section>
  );
}
