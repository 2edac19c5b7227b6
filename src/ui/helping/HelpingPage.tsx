import { Pause, Play } from 'lucide-react';
import { useEffect, useMemo, useState, type ReactNode } from 'react';
import { estimateRuns, objectionToComparing, type ComparisonRuns } from '../../analysis/comparison-runs';
import { counted } from '../../base/wording';
import { describeEstimate } from '../../engine/estimate';
import { PROPOSER_NAMES, usesModel } from '../../run/settings/proposers';
import type { RunState } from '../../run/state/state';
import { hrefOf, useTitle } from '../app/route';
import { useModels } from '../connection/models';
import { editConnection } from '../connection/store';
import { Button } from '../controls/Button';
import { Select } from '../controls/Field';
import { Notice } from '../controls/Notice';
import { formatDuration } from '../controls/format';
import { WithRun } from '../run/WithRun';
import { useRunRecord, useStoredRuns } from '../runs/store';
import { PROPOSER_LABELS } from '../settings/ProposerField';
import { Curves } from './Curves';
import { openComparison, runComparison, useComparisons } from './browser-runs';
import { SEEDS, useComparisonOptions } from './use-comparison-options';

import '../problem/problem.css';

/** The same problem and budget with another proposer, over several seeds. */
export default function HelpingPage({ id }: { id: string }): ReactNode {
  useTitle('Is it helping?');
  return <WithRun id={id}>{(state) => <Helping base={state} />}</WithRun>;
}

function Helping({ base }: { base: RunState }): ReactNode {
  const { problem, evaluations: budget } = base;
  const { proposer } = base.settings;
  const name = useRunRecord(base.id)?.name ?? problem.name;
  const others = PROPOSER_NAMES.filter((other) => other !== proposer);
  const { against, seeds, setOptions } = useComparisonOptions(proposer);
  const { current, error } = useComparisons((all) => all[base.id]) ?? {};
  const spent = useStoredRuns(
    ({ runs }) => runs?.find((run) => run.id === current?.id)?.summary.evaluations ?? 0,
  );
  const { connection, prices } = useModels();

  // The stored runs are read again whenever another begins or the last ends.
  const [runs, setRuns] = useState<ComparisonRuns | null>(null);
  useEffect(() => {
    let stale = false;
    void openComparison(base, against, seeds).then((opened) => stale || setRuns(opened));
    return () => void (stale = true);
  }, [base, against, seeds, current]);
  const comparison = useMemo(() => runs?.compare((one) => PROPOSER_LABELS[one]) ?? null, [runs]);
  const left = useMemo(() => runs?.remaining() ?? [], [runs]).map((run) => ({ ...run, price: prices.price }));
  const duration = (base.elapsedMs / budget) * left.reduce((total, run) => total + run.budget, 0);
  const lacksModel = !connection && left.some((run) => usesModel(run.proposer));
  const objection = objectionToComparing(problem) ?? objectionToBudget(base);

  return (
    <main className="page narrow stack">
      <div className="row">
        <h1>Is it helping?</h1>
        <a className="link faint-link" href={hrefOf({ page: 'run', id: base.id })}>
          {name}
        </a>
      </div>
      <div className="problem-layout">
        <section className="card padded stack problem-side" aria-label="The comparison">
          <p className="soft">
            The same problem with {counted(budget, 'evaluation')}, over several seeds. This run counts as the
            first with the {PROPOSER_LABELS[proposer].toLowerCase()} proposer.
          </p>
          <fieldset className="fields" disabled={current !== undefined}>
            <Select
              label="Against"
              value={against}
              options={Object.fromEntries(others.map((other) => [other, PROPOSER_LABELS[other]]))}
              onChange={(other) => setOptions({ against: other })}
            />
            <Select
              label="Seeds of each"
              value={String(seeds)}
              options={SEEDS}
              onChange={(count: string) => setOptions({ seeds: Number(count) })}
            />
          </fieldset>
          {(objection ?? error) && <Notice warm>{objection ?? error}</Notice>}
          {current ? (
            <>
              <p className="figures" role="status">
                Run {current.index + 1} of {2 * seeds}: {spent} of {budget} evaluations
              </p>
              <Button variant="large" icon={Pause} label="Pause" onClick={current.pause} />
            </>
          ) : (
            runs &&
            !objection &&
            left.length > 0 && (
              <>
                <p className="faint" role="note" aria-label="Estimate">
                  {counted(left.length, 'run')} to make. {describeEstimate(estimateRuns(problem, left))} At
                  this run&apos;s pace that takes {formatDuration(duration)}.
                </p>
                <Button
                  variant="primary large"
                  icon={Play}
                  label={lacksModel ? 'Connect a model' : comparison ? 'Go on' : 'Start the comparison'}
                  onClick={() => (lacksModel ? editConnection() : void runComparison(base, name, runs))}
                />
              </>
            )
          )}
          <p className="faint">Each run is kept under Runs, and none is made twice.</p>
        </section>
        <Curves comparison={comparison} complete={left.length === 0} />
      </div>
    </main>
  );
}

function objectionToBudget({ evaluations, stop }: RunState): string | null {
  if (evaluations === 0) return 'The run has measured nothing yet.';
  return stop ? null : 'Pause the run, or let it end. Its evaluations set the budget.';
}
