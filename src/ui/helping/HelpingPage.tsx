import { Pause, Play } from 'lucide-react';
import { useEffect, useMemo, useState, type ReactNode } from 'react';
import { compareProposers, hasSpentBudget, traceOf, type ProposerTraces } from '../../analysis/comparison';
import { estimateRuns, objectionToComparing } from '../../analysis/comparison-plan';
import { counted } from '../../base/wording';
import { describeEstimate } from '../../engine/estimate';
import { PROPOSER_NAMES, usesModel, type ProposerName } from '../../run/settings/proposers';
import type { RunState } from '../../run/state/state';
import { hrefOf, useTitle } from '../app/route';
import { useModels } from '../connection/models';
import { editConnection } from '../connection/store';
import { Select } from '../controls/Field';
import { Notice } from '../controls/Notice';
import { formatDuration } from '../controls/format';
import { WithRun } from '../run/WithRun';
import { useLibrary, useRunRecord } from '../runs/store';
import { PROPOSER_LABELS } from '../settings/SettingsFields';
import { Curves } from './Curves';
import { heatsFor, pauseHeats, runHeats, storedState, useHeats, type Heat } from './browser-runs';
import { SEEDS, useComparisonOptions } from './use-comparison-options';

import '../problem/problem.css';

/** The same problem and budget with another proposer, over several seeds. */
export default function HelpingPage({ id }: { id: string }): ReactNode {
  useTitle('Is it helping?');
  return <WithRun id={id}>{(state) => <Helping base={state} />}</WithRun>;
}

/** The stored runs of the heats, read again whenever another begins or the last ends. */
function useStates(heats: readonly Heat[], current: string | null): ReadonlyMap<string, RunState> | null {
  const [states, setStates] = useState<ReadonlyMap<string, RunState> | null>(null);
  useEffect(() => {
    let stale = false;
    void Promise.all(heats.map(({ id }) => storedState(id).catch(() => null))).then((all) => {
      if (!stale) setStates(new Map(all.flatMap((state) => (state ? [[state.id, state]] : []))));
    });
    return () => void (stale = true);
  }, [heats, current]);
  return states;
}

function Helping({ base }: { base: RunState }): ReactNode {
  const {
    problem,
    evaluations: budget,
    settings: { proposer },
  } = base;
  const name = useRunRecord(base.id)?.name ?? problem.name;
  const rivals = PROPOSER_NAMES.filter((other) => other !== proposer);
  const { against, seeds, choose } = useComparisonOptions(proposer);
  const { current = null, error = null } = useHeats((all) => all[base.id]) ?? {};
  const spent = useLibrary(({ runs }) => runs?.find((run) => run.id === current)?.summary.evaluations ?? 0);
  const { connection, prices } = useModels();

  const heats = useMemo(() => heatsFor(base, against, seeds), [base, against, seeds]);
  const states = useStates(heats, current);
  const { due, comparison } = useMemo(() => {
    const finished = (heat: Heat): RunState[] =>
      [states?.get(heat.id)].flatMap((state) => (state && hasSpentBudget(state, budget) ? state : []));
    const side = (one: ProposerName): ProposerTraces => ({
      name: PROPOSER_LABELS[one],
      traces: heats
        .filter(({ settings }) => settings.proposer === one)
        .flatMap(finished)
        .map((state) => traceOf(state, budget)),
    });
    const [ours, theirs] = [side(proposer), side(against)];
    return {
      due: heats.filter((heat) => finished(heat).length === 0),
      comparison:
        ours.traces.length > 0 && theirs.traces.length > 0
          ? compareProposers(problem, budget, ours, theirs)
          : null,
    };
  }, [heats, states, problem, budget, proposer, against]);
  const left = due.map(({ id, settings }) => ({
    ...settings,
    price: prices.price,
    budget: budget - (states?.get(id)?.evaluations ?? 0),
  }));
  const duration = (base.elapsedMs / budget) * left.reduce((total, run) => total + run.budget, 0);
  const lacksModel = !connection && left.some((run) => usesModel(run.proposer));
  const objection =
    objectionToComparing(problem) ??
    (budget === 0
      ? 'The run has measured nothing yet.'
      : base.stop
        ? null
        : 'Pause the run, or let it end. Its evaluations set the budget.');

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
          <fieldset className="fields" disabled={current !== null}>
            <Select
              label="Against"
              value={against}
              options={Object.fromEntries(rivals.map((other) => [other, PROPOSER_LABELS[other]]))}
              onChange={(other) => choose({ against: other })}
            />
            <Select
              label="Seeds of each"
              value={String(seeds)}
              options={SEEDS}
              onChange={(count: string) => choose({ seeds: Number(count) })}
            />
          </fieldset>
          {(objection ?? error) && <Notice warm>{objection ?? error}</Notice>}
          {current !== null ? (
            <>
              <p className="figures" role="status">
                Run {heats.findIndex(({ id }) => id === current) + 1} of {heats.length}: {spent} of {budget}{' '}
                evaluations
              </p>
              <button className="button large" onClick={() => pauseHeats(base.id)}>
                <Pause />
                Pause
              </button>
            </>
          ) : (
            states &&
            !objection &&
            due.length > 0 && (
              <>
                <p className="faint" role="note" aria-label="Estimate">
                  {counted(due.length, 'run')} to make. {describeEstimate(estimateRuns(problem, left))} At
                  this run&apos;s pace that takes {formatDuration(duration)}.
                </p>
                <button
                  className="button primary large"
                  onClick={() => (lacksModel ? editConnection() : void runHeats(base, name, due))}
                >
                  <Play />
                  {lacksModel ? 'Connect a model' : comparison ? 'Go on' : 'Start the comparison'}
                </button>
              </>
            )
          )}
          <p className="faint">Each run is kept in the library, and none is made twice.</p>
        </section>
        <Curves comparison={comparison} complete={due.length === 0} />
      </div>
    </main>
  );
}
