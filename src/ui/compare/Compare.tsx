import { useEffect, useMemo, type ReactNode } from 'react';
import { objectionToOverlaying } from '../../analysis/differences';
import { historyOf } from '../../analysis/history';
import { framedCandidates } from '../../formats/chart/frame';
import type { RunSummary } from '../../storage/summary';
import { AxisPickers } from '../chart/AxisPickers';
import { useFrame } from '../chart/use-frame';
import { Select } from '../controls/Field';
import { Segmented } from '../controls/Segmented';
import { formatTime } from '../controls/format';
import { recordOf, type Moment } from '../run/moment';
import { showGeneration } from '../run/view';
import { useStoredRuns } from '../runs/store';
import { watchRun } from '../session/open-runs';
import { useSession } from '../session/store';
import { AllGenerations } from './AllGenerations';
import { Differences } from './Differences';
import { Fronts } from './Fronts';
import { GenerationPicker } from './GenerationPicker';
import { useSelection } from './use-selection';
import { openingGeneration } from './opening';
import './compare.css';

/** Any generation of this run beside another, or beside a generation of another run. */
export default function Compare({ moment }: { moment: Moment }): ReactNode {
  const { state, history, record } = moment;
  const [{ otherId, generation, layout }, choose] = useSelection(state.id);
  const runs = useStoredRuns((stored) => stored.runs);
  useEffect(() => watchRun(otherId), [otherId]);
  const loaded = useSession(otherId, (session) => session.state);
  const error = useSession(otherId, (session) => session.error);
  const sameRun = otherId === state.id;
  const objection = loaded && objectionToOverlaying(loaded.problem, state.problem);
  const other = sameRun ? state : objection ? null : loaded;
  const otherHistory = useMemo(
    () => (sameRun ? history : other && historyOf(other)),
    [sameRun, history, other],
  );
  const framed = useMemo(
    () => framedCandidates(state, ...(other && !sameRun ? [other] : [])),
    [state, other, sameRun],
  );
  const frame = useFrame(state.problem, framed, layout === 'apart' || innerWidth < 640 ? 0 : Infinity);
  const first = sameRun ? openingGeneration(history.generations) : null;
  const earlier = otherHistory && recordOf(otherHistory, generation ?? first);
  const from = useMemo(() => other && earlier && { state: other, record: earlier }, [other, earlier]);
  const to = useMemo(() => record && { state, record }, [state, record]);
  if (!to || state.front.length === 0)
    return <p className="card empty wide">Generations can be compared once there is a front.</p>;

  const isOfProblem = ({ problem }: RunSummary): boolean => problem === state.problem.name;
  const otherRuns = (runs ?? [])
    .filter(({ id, deletedAt }) => id !== state.id && typeof deletedAt !== 'number')
    .sort((a, b) => Number(isOfProblem(b.summary)) - Number(isOfProblem(a.summary)))
    .map(
      ({ id, name, summary }) =>
        [id, `${name} · ${summary.proposer} · ${formatTime(summary.updatedAt)}`] as const,
    );
  const show = (shown: number): void => showGeneration(shown, history.generations.at(-1)?.generation);
  return (
    <>
      <section className="card" aria-label="Two fronts">
        <div className="row apart chart-head">
          <Segmented
            label="Layout"
            value={layout}
            options={{ overlaid: 'Overlaid', apart: 'Side by side' }}
            onChange={(next) => choose({ layout: next })}
          />
          <AxisPickers problem={state.problem} frame={frame} />
        </div>
        {from ? (
          <Fronts {...{ from, to, frame, moment }} apart={layout === 'apart'} />
        ) : (
          <p className="empty">
            {objection ?? error ?? (loaded ? 'That run has no results yet.' : 'Opening the run…')}
          </p>
        )}
        <div className="sides">
          <GenerationPicker
            name="A"
            history={otherHistory}
            record={earlier}
            onChange={(next) => choose({ generation: next })}
          >
            <Select
              label="Run of A"
              unseen
              value={otherId}
              options={{ [state.id]: 'This run', ...Object.fromEntries(otherRuns) }}
              onChange={(id) => choose({ otherId: id, generation: null })}
            />
          </GenerationPicker>
          <GenerationPicker name="B" history={history} record={record} onChange={show}>
            <span className="soft">This run</span>
          </GenerationPicker>
        </div>
      </section>
      <AllGenerations
        history={history}
        frame={frame}
        from={sameRun ? earlier : null}
        to={to.record}
        onPick={show}
      />
      {from && <Differences from={from} to={to} />}
    </>
  );
}
