import { useState, type ReactNode } from 'react';
import { shorten } from '../../problem/wording';
import type { RunState } from '../../run/state';
import { axisName } from '../chart/axes';
import { Panel } from '../controls/Panel';
import { Segmented } from '../controls/Segmented';
import { Patch } from './Patch';
import type { Cast, Track } from './tracks';
import { ValuesTable } from './ValuesTable';

interface Props {
  readonly state: RunState;
  readonly parameters: readonly Track[];
  readonly objectives: readonly Track[];
  readonly cast: Cast;
}

/** Each parameter against one objective at a time. */
export function Slices({ state, parameters, objectives, cast }: Props): ReactNode {
  const [key, setKey] = useState('');
  const y = objectives.find(({ axis }) => axis.key === key) ?? objectives[0];
  if (!y) return null;
  const options = Object.fromEntries(objectives.map(({ axis }) => [axis.key, shorten(axis.name, 20)]));
  return (
    <Panel
      title="Each parameter"
      hint={`Against ${axisName(y.axis)}, where ${y.axis.goal === 'min' ? 'lower' : 'higher'} is better. The strip beneath shows where configs failed.`}
      tools={
        objectives.length > 1 && (
          <Segmented label="Objective" value={y.axis.key} options={options} onChange={setKey} />
        )
      }
    >
      <div className="patches">
        {parameters.map((x) => (
          <figure key={x.axis.key}>
            <figcaption title={axisName(x.axis)}>{axisName(x.axis)}</figcaption>
            <Patch {...{ state, x, y, cast }} />
          </figure>
        ))}
      </div>
      <ValuesTable label="Each parameter" state={state} tracks={[...parameters, y]} />
    </Panel>
  );
}
