import { Pause, Play } from 'lucide-react';
import { useEffect, useMemo, useState, type ReactNode } from 'react';
import {
  estimateRuns,
  objectionToComparing,
  otherMaker,
  type ComparisonRuns,
} from '../../analysis/comparison/runs';
import { counted } from '../../base/wording';
import { describeEstimate } from '../../engine/estimate';
import { NOT_BY_CHAT } from '../../run/settings/chat';
import type { Input } from '../../run/settings/inputs';
import { PROPOSER_NAMES, usesModel } from '../../run/settings/proposers';
import type { RunState } from '../../run/state/state';
import { lastProposingCall } from '../../searches/calls';
import { searchFor } from '../../searches/table';
import { hrefOf, useTitle } from '../app/route';
import { useModels } from '../connection/models';
import { editConnection } from '../connection/store';
import { Button } from '../controls/Button';
import { Select } from '../controls/Field';
import { Notice } from '../controls/Notice';
import { formatDuration } from '../controls/format';
import { SETTING_EDITS } from '../drafts/schemas';
import { useDraft } from '../drafts/use-draft';
import { WithRun } from '../run/WithRun';
import { useRunRecord, useStoredRuns } from '../runs/store';
import { PROPOSER_LABELS } from '../settings/ProposerField';
import { SettingField } from '../settings/SettingField';
import { errorIn, inputsFor, settingsIn, type Edits } from '../settings/form';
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
  const { connection, chat, prices } = useModels();

  const model = connection?.model ?? lastProposingCall(base)?.model;
  const other = useMemo(() => otherMaker(base, { proposer, model }), [base, proposer, model]);
  const [typed, setEdits] = useDraft(base.id, 'helping-limits', SETTING_EDITS);
  const edits: Edits = useMemo(() => typed ?? {}, [typed]);
  const inputs = useMemo(() => spendingInputs(base), [base]);
  const request = useMemo(
    () => ({ against, seeds, model, ceilings: settingsIn(edits, inputs, base.settings) }),
    [against, seeds, model, edits, inputs, base],
  );
  const form = {
    ...{ inputs, edits, settings: base.settings },
    onEdit: (id: string, value: string | boolean) => setEdits({ ...edits, [id]: value }),
  };

  // The stored runs are read again whenever another begins or the last ends.
  const [runs, setRuns] = useState<ComparisonRuns | null>(null);
  useEffect(() => {
    let stale = false;
    void openComparison(base, request).then((opened) => stale || setRuns(opened));
    return () => void (stale = true);
  }, [base, request, current]);
  const comparison = useMemo(() => runs?.compare((one) => PROPOSER_LABELS[one]) ?? null, [runs]);
  const left = useMemo(() => runs?.remaining() ?? [], [runs]).map((run) => ({ ...run, price: prices.price }));
  const duration = (base.elapsedMs / budget) * left.reduce((total, run) => total + run.budget, 0);
  const side = `the ${PROPOSER_LABELS[proposer].toLowerCase()} proposer${usesModel(proposer) && model ? ` with ${model}` : ''}`;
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
            The same problem with {counted(budget, 'evaluation')}, over several seeds.{' '}
            {other
              ? `The ${other.kind} ${other.name} had a part in this run, so it is left out, and every run of ${side} is new.`
              : `This run counts as the first of ${side}.`}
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
            {(usesModel(proposer) || usesModel(against)) &&
              inputs.map((input) => (
                <SettingField key={input.id} form={form} input={input} label={`${input.label} of each`} />
              ))}
          </fieldset>
          {(objection ?? error) && <Notice warm>{objection ?? error}</Notice>}
          {lacksModel && chat && !objection && <Notice>{NOT_BY_CHAT.comparison}</Notice>}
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
                  disabled={inputs.some((input) => errorIn(edits, input))}
                  onClick={() => (lacksModel ? editConnection() : void runComparison(base, name, request))}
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

/** The inputs of the run's ceilings on a model's spending, which each run of the comparison has too. */
function spendingInputs({ problem, settings }: RunState): Input[] {
  const names = (['maxCostUsd', 'maxTokens'] as const).filter((name) => settings[name] !== null);
  return inputsFor(searchFor(problem), null).filter(({ id }) => names.some((name) => name === id));
}

function objectionToBudget({ evaluations, stop }: RunState): string | null {
  if (evaluations === 0) return 'The run has measured nothing yet.';
  return stop ? null : 'Pause the run, or let it end. Its evaluations set the budget.';
}
