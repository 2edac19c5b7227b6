import type { ReactNode } from 'react';
import type { RunState } from '../../run/state/state';
import { axisName } from '../chart/axes';
import { Panel } from '../controls/Panel';
import { Patch } from './Patch';
import { ValuesTable } from './ValuesTable';
import type { Layer, Track } from './tracks';
import { usePick } from './use-pick';

interface Props {
  readonly state: RunState;
  readonly parameters: readonly Track[];
  readonly objectives: readonly Track[];
  readonly layers: readonly Layer[];
}

/** Each parameter against one objective at a time. */
export function Slices({ state, parameters, objectives, layers }: Props): ReactNode {
  const [y, picker] = usePick('Objective', objectives);
  if (!y) return null;
  return (
    <Panel
      title="Each parameter"
      hint={`Against ${axisName(y.axis)}, where ${y.axis.goal === 'min' ? 'lower' : 'higher'} is better. The strip beneath shows where configs failed.`}
      tools={picker}
    >
      <div className="patches">
        {parameters.map((x) => (
          <figure key={x.axis.key}>
            <figcaption title={axisName(x.axis)}>{axisName(x.axis)}</figcaption>
            <Patch {...{ state, x, y, layers }} />
          </figure>
        ))}
      </div>
      <ValuesTable label="Each parameter" state={state} tracks={[...parameters, y]} />
    </Panel>
  );
}
