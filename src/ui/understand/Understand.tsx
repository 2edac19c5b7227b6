import { useMemo, useState, type ReactNode } from 'react';
import { axesIn, type ChartAxis } from '../../formats/chart/axes';
import { hasCode } from '../../problem/code/files';
import { domainOf } from '../../problem/parameters/table';
import { isExcluded } from '../../run/candidate';
import { Diff } from '../candidates/Diff';
import { Panel } from '../controls/Panel';
import type { Moment } from '../run/moment';
import { Importances } from './Importances';
import { ItemGrid } from './ItemGrid';
import { LineageTree } from './LineageTree';
import { ParallelCard } from './parallel/ParallelCard';
import { idsByStatus, layersOf, scaledAxisOf, type ScaledAxis } from './scaled-axis';
import { ObjectiveHistory } from './scatter/ObjectiveHistory';
import { ObjectivePairs } from './scatter/ObjectivePairs';
import { ParameterPair } from './scatter/ParameterPair';
import { Slices } from './scatter/Slices';
import { usePages } from './use-pages';
import './understand.css';

const PAGE = 12;

/** How the parameters bear on the objectives, over the whole run. */
export default function Understand({ moment }: { moment: Moment }): ReactNode {
  const { state } = moment;
  const [logs, setLogs] = useState<Readonly<Record<string, boolean>>>({});
  const count = axesIn(state.problem, 'Parameters').length;
  const { from, to, pager } = usePages('Parameters plotted', count, PAGE);
  const byStatus = useMemo(() => idsByStatus(state), [state]);
  const layers = useMemo(() => layersOf(byStatus), [byStatus]);
  const { objectives, results, parameters } = useMemo(() => {
    const scale = (axis: ChartAxis): ScaledAxis => scaledAxisOf(state, axis, logs[axis.key]);
    const objectives = axesIn(state.problem, 'Objectives').map(scale);
    const others = [...axesIn(state.problem, 'Measured'), ...axesIn(state.problem, 'Required')];
    return {
      objectives,
      results: [...objectives, ...others.slice(0, PAGE).map(scale)],
      parameters: axesIn(state.problem, 'Parameters').slice(from, to).map(scale),
    };
  }, [state, logs, from, to]);
  if (byStatus.front.length + byStatus.unmet.length + byStatus.failed.length === 0)
    return (
      <p className="card empty wide">
        These charts appear with the first results
        {state.candidates.some(isExcluded) && ' that apply to the problem as it stands'}.
      </p>
    );

  // With code, how one version came from another says more than the charts do.
  const isCode = hasCode(state.problem.parameters);
  const data = { state, parameters, objectives, layers };
  return (
    <>
      {isCode && <LineageTree moment={moment} />}
      <ParallelCard
        {...{ state, results, byStatus }}
        onLog={(key, log) => setLogs({ ...logs, [key]: log })}
      />
      {(count > 0 || !isCode) && <Importances state={state} />}
      {Object.entries(state.problem.parameters).map(([name, parameter]) => {
        const { items } = domainOf(parameter);
        return items && <ItemGrid key={name} {...{ state, objectives, name, items }} />;
      })}
      {parameters.length > 0 && <Slices {...data} pager={pager} />}
      {parameters.length > 1 && <ParameterPair {...data} />}
      {objectives.length > 1 && <ObjectivePairs {...data} />}
      <ObjectiveHistory {...data} />
      {!isCode && <LineageTree moment={moment} />}
      <Panel title="Two candidates">
        <Diff moment={moment} />
      </Panel>
    </>
  );
}
