import { Terminal } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { messageOf } from '../../base/wording';
import { factsOf } from '../../problem/evaluators/kinds';
import type { Problem } from '../../problem/schema';
import { searchKindOf } from '../../searches/table';
import { keepServeToken } from '../../worker/serve-token';
import { hrefOf, useHash, useTitle } from '../app/route';
import { Button } from '../controls/Button';
import { Notice } from '../controls/Notice';
import { SimulatedBadge } from '../problem/ProblemOverview';
import { editCopy } from '../problem/reuse';
import { RunList } from '../runs/RunList';
import { useStoredRuns } from '../runs/store';
import { useEditor } from '../searches';
import { StartPanel } from '../settings/StartPanel';
import { Workers } from '../timeline/Workers';
import { useQueueStatus } from '../timeline/use-queue-status';
import { fetchServedProblem, ownerOfServed } from './served-problem';

/** The problem that `paretoscope serve` was started with. Its file decides what runs, so it is not edited here. */
export default function ServedPage(): ReactNode {
  const [, , token] = useHash().split('/');
  const [{ problem, error }, setLoaded] = useState<{ problem?: Problem; error?: string }>({});
  useTitle(problem?.name ?? null);
  useEffect(() => {
    if (token) {
      keepServeToken(token);
      // This takes the token out of the address bar and the history.
      location.replace(hrefOf({ page: 'served' }));
      return;
    }
    fetchServedProblem()
      .then((served) => setLoaded({ problem: served }))
      .catch((cause: unknown) => setLoaded({ error: messageOf(cause) }));
  }, [token]);
  if (problem) return <Served problem={problem} />;
  return <main className="page narrow">{error && <Notice warm>{error}</Notice>}</main>;
}

function Served({ problem }: { problem: Problem }): ReactNode {
  const owner = ownerOfServed(problem);
  const kind = searchKindOf(problem.original);
  const editor = useEditor(kind);
  const queue = useQueueStatus(problem);
  const runs = useStoredRuns((stored) => stored.runs)?.filter(
    ({ summary, deletedAt }) => summary.problem === problem.name && deletedAt === null,
  );
  return (
    <main className="page narrow stack">
      <div className="row apart">
        <div className="row">
          <h1>{problem.name}</h1>
          {problem.simulated && <SimulatedBadge />}
          <span className="badge accent">
            <Terminal />
            Served from your machine
          </span>
        </div>
        {factsOf(problem.evaluator).needsMachine ? (
          <span className="faint">To change it, edit its file and serve it again.</span>
        ) : (
          <Button label="Edit a copy" onClick={() => editCopy(problem, { view: 'form' })} />
        )}
      </div>
      {queue && <Workers queue={queue} />}
      {runs && runs.length > 0 && <RunList runs={runs.slice(0, 3)} />}
      <div className="problem-layout">
        <div className="stack problem-side">
          <StartPanel
            kind={kind}
            view={editor.settingsView}
            problem={problem}
            shown={problem}
            served
            owner={owner}
          />
        </div>
        <div className="stack">
          <div className="card">
            <editor.Overview problem={problem} />
          </div>
          <editor.Try owner={owner} problem={problem} />
        </div>
      </div>
    </main>
  );
}
