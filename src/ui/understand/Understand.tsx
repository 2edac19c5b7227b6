import { useMemo, useState, type ReactNode } from 'react';
import { shorten } from '../../base/wording';
import { axesOf, type ChartAxis } from '../../formats/chart/axes';
import { Diff } from '../candidates/Diff';
import { Select } from '../controls/Field';
import { Panel } from '../controls/Panel';
import type { Moment } from '../run/moment';
import { Importances } from './Importances';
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
  const count = axesOf(state.problem).filter(({ group }) => group === 'Parameters').length;
  const cast = useMemo(() => idsByStatus(state), [state]);
  const layers = useMemo(() => layersOf(cast), [cast]);
  const { objectives, parameters } = useMemo(() => {
    const among = (wanted: ChartAxis['group']): ChartAxis[] =>
      axesOf(state.problem).filter(({ group }) => group === wanted);
    const track = (axis: ChartAxis): ScaledAxis => scaledAxisOf(state, axis, logs[axis.key]);
    return {
      objectives: among('Objectives').map(track),
      parameters: among('Parameters')
        .slice(page * PAGE, (page + 1) * PAGE)
        .map(track),
    };
  }, [state, logs, page]);
  const tracks = useMemo(() => [...parameters, ...objectives], [parameters, objectives]);
  if (cast.front.length + cast.failed.length === 0)
    return <p className="card empty wide">These charts appear with the first results.</p>;

  const pages = Array.from(
    { length: Math.ceil(count / PAGE) },
    (_, index) =>
      [String(index), `Parameters ${index * PAGE + 1} to ${Math.min(count, (index + 1) * PAGE)}`] as const,
  );
  return (
    <>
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
        <ParallelCoordinates {...{ state, tracks, cast }} />
        <ValuesTable label="Parallel coordinates" {...{ state, tracks }} />
      </Panel>
      <Importances state={state} />
      {parameters.length > 0 && <Slices {...{ state, parameters, objectives, layers }} />}
      {parameters.length > 1 && <ParameterPair {...{ state, parameters, objectives }} />}
      {objectives.length > 1 && <ObjectivePairs {...{ state, objectives, layers }} />}
      <ObjectiveHistory {...{ state, objectives, layers }} />
      <LineageTree moment={moment} />
      <Panel title="Two candidates">
        <Diff moment={moment} />
      </Panel>
    </>
  );
}
