import { useMemo, useState, type ReactNode } from 'react';
import { shorten } from '../../base/wording';
import { axesIn, type ChartAxis } from '../../formats/chart/axes';
import { hasCode } from '../../problem/code/files';
import { domainOf } from '../../problem/parameters/table';
import { isExcluded } from '../../run/candidate';
import { Diff } from '../candidates/Diff';
import { Select } from '../controls/Field';
import { Panel } from '../controls/Panel';
import type { Moment } from '../run/moment';
import { Importances } from './Importances';
import { ItemGrid } from './ItemGrid';
import { LineageTree } from './LineageTree';
import { ValuesTable } from './ValuesTable';
import { ParallelCoordinates } from './parallel/ParallelCoordinates';
import { idsByStatus, layersOf, scaledAxisOf, type ScaledAxis } from './scaled-axis';
import { ObjectiveHistory } from './scatter/ObjectiveHistory';
import { ObjectivePairs } from './scatter/ObjectivePairs';
import { ParameterPair } from './scatter/ParameterPair';
import { Slices } from './scatter/Slices';
import './understand.css';

const PAGE = 12;

/** How the parameters bear on the objectives, over the whole run. */
export default function Understand({ moment }: { moment: Moment }): ReactNode {
  const { state } = moment;
  const [logs, setLogs] = useState<Readonly<Record<string, boolean>>>({});
  const [page, setPage] = useState(0);
  const count = axesIn(state.problem, 'Parameters').length;
  const byStatus = useMemo(() => idsByStatus(state), [state]);
  const layers = useMemo(() => layersOf(byStatus), [byStatus]);
  const { objectives, required, parameters } = useMemo(() => {
    const scale = (axis: ChartAxis): ScaledAxis => scaledAxisOf(state, axis, logs[axis.key]);
    return {
      objectives: axesIn(state.problem, 'Objectives').map(scale),
      required: [...axesIn(state.problem, 'Measured'), ...axesIn(state.problem, 'Required')]
        .slice(0, PAGE)
        .map(scale),
      parameters: axesIn(state.problem, 'Parameters')
        .slice(page * PAGE, (page + 1) * PAGE)
        .map(scale),
    };
  }, [state, logs, page]);
  const axes = useMemo(() => [...parameters, ...objectives, ...required], [parameters, objectives, required]);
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
  const pages = Array.from(
    { length: Math.ceil(count / PAGE) },
    (_, index) =>
      [String(index), `Parameters ${index * PAGE + 1} to ${Math.min(count, (index + 1) * PAGE)}`] as const,
  );
  return (
    <>
      {isCode && <LineageTree moment={moment} />}
      <Panel
        title="Parallel coordinates"
        hint="Drag along an axis to select candidates in every view. A click on it undoes that."
        tools={
          <>
            {pages.length > 1 && (
              <Select
                label="Parameters shown"
                unseen
                value={String(page)}
                options={Object.fromEntries(pages)}
                onChange={(key) => setPage(Number(key))}
              />
            )}
            {objectives
              .filter(({ canBeLog }) => canBeLog)
              .map(({ axis, scale }) => (
                <button
                  key={axis.key}
                  className="button quiet small"
                  aria-pressed={scale.log}
                  onClick={() => setLogs({ ...logs, [axis.key]: !scale.log })}
                >
                  <span>log {shorten(axis.name, 20)}</span>
                </button>
              ))}
          </>
        }
      >
        <ParallelCoordinates {...{ state, axes, byStatus }} />
        <ValuesTable label="Parallel coordinates" {...{ state, axes }} />
      </Panel>
      {(count > 0 || !isCode) && <Importances state={state} />}
      {Object.entries(state.problem.parameters).map(([name, parameter]) => {
        const { items } = domainOf(parameter);
        return items && <ItemGrid key={name} {...{ state, objectives, name, items }} />;
      })}
      {parameters.length > 0 && <Slices {...data} />}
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
