import { Tabs } from 'radix-ui';
import { useEffect, useMemo, useState, type ReactNode } from 'react';
import { historyOf } from '../../analysis/history';
import type { RunState } from '../../run/state/state';
import { LENGTH } from '../../searches/prompt/problem/problem';
import type { Evolution } from '../../searches/prompt/state/state';
import { Calls } from '../calls/Calls';
import { FrontCard } from '../chart/front/FrontCard';
import { Segmented } from '../controls/Segmented';
import { ProblemOverview } from '../problem/ProblemOverview';
import { editCopy } from '../problem/reuse';
import { RunHeader } from '../run/RunHeader';
import { momentOf } from '../run/moment';
import { useView } from '../run/view';
import { Iterations } from './Iterations';
import { NoteCard } from './NoteCard';
import { PromptPanel } from './candidate/PromptPanel';
import { RowDialog, useOpenRow } from './rows/RowDialog';
import { RowGrid } from './rows/RowGrid';
import { VerdictCard } from './VerdictCard';
import { withScoreAgainst, objectivesBesideScore } from './chart-objectives';
import './prompt.css';

export default function PromptWorkbench({
  state,
  evolution,
}: {
  state: RunState;
  evolution: Evolution;
}): ReactNode {
  const generation = useView((view) => view.generation);
  const [name, setName] = useState(LENGTH.name);
  const rivals = objectivesBesideScore(state);
  const shown = useMemo(
    () =>
      withScoreAgainst(
        state,
        evolution,
        objectivesBesideScore(state).find((one) => one.name === name) ?? LENGTH,
      ),
    [state, evolution, name],
  );
  const history = useMemo(() => historyOf(shown), [shown]);
  const moment = useMemo(() => momentOf(shown, history, generation), [shown, history, generation]);
  useEffect(() => () => useOpenRow.setState(null, true), []);
  const { sealed } = evolution.problem;
  const options = Object.fromEntries(
    rivals.map((one) => [one.name, one.name.replace(/^./, (first) => first.toUpperCase())]),
  );
  return (
    <main className="page stack">
      <RunHeader state={state} />
      <div className="run-layout prompt-layout">
        <div className="stack prompt-chart">
          <FrontCard
            key={name}
            moment={moment}
            axisChoice={
              rivals.length > 1 && (
                <Segmented label="Score against" value={name} options={options} onChange={setName} />
              )
            }
          />
          {!sealed && <NoteCard state={state} evolution={evolution} />}
        </div>
        <div className="run-side">
          <VerdictCard state={state} evolution={evolution} />
          <PromptPanel state={state} evolution={evolution} best={moment.record?.best?.id ?? null} />
        </div>
        <Tabs.Root className="card run-tabs" defaultValue="rows">
          <Tabs.List className="tabs" aria-label="Details of the run">
            <Tabs.Trigger value="rows">Rows</Tabs.Trigger>
            <Tabs.Trigger value="iterations">
              Iterations <span className="badge figures">{Math.max(0, evolution.iterations.length - 1)}</span>
            </Tabs.Trigger>
            {sealed !== 'gepa' && <Tabs.Trigger value="activity">Activity</Tabs.Trigger>}
            <Tabs.Trigger value="problem">Problem</Tabs.Trigger>
          </Tabs.List>
          <Tabs.Content value="rows">
            <RowGrid evolution={evolution} iteration={moment.record?.generation ?? 0} />
          </Tabs.Content>
          <Tabs.Content value="iterations">
            <Iterations state={state} evolution={evolution} />
          </Tabs.Content>
          <Tabs.Content value="activity">
            <Calls state={state} />
          </Tabs.Content>
          <Tabs.Content value="problem">
            {!sealed && (
              <div className="row table-tools">
                <button className="button small" onClick={() => editCopy(state.problem)}>
                  Use this problem for a new run
                </button>
              </div>
            )}
            <ProblemOverview problem={state.problem} />
          </Tabs.Content>
        </Tabs.Root>
      </div>
      <RowDialog evolution={evolution} />
    </main>
  );
}
