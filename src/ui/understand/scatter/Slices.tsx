import type { ReactNode } from 'react';
import { axisName } from '../../../formats/chart/axes';
import type { RunState } from '../../../run/state/state';
import { Panel } from '../../controls/Panel';
import { ValuesTable } from '../ValuesTable';
import type { Layer, ScaledAxis } from '../scaled-axis';
import { Scatter } from './Scatter';
import { useAxisSelect } from './use-axis-select';

interface Props {
  readonly state: RunState;
  readonly parameters: readonly ScaledAxis[];
  readonly objectives: readonly ScaledAxis[];
  readonly layers: readonly Layer[];
}

/** Each parameter against one objective at a time. */
export function Slices({ state, parameters, objectives, layers }: Props): ReactNode {
  const [y, picker] = useAxisSelect('Objective', objectives);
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
            <Scatter {...{ state, x, y, layers }} />
          </figure>
        ))}
      </div>
      <ValuesTable label="Each parameter" state={state} tracks={[...parameters, y]} />
    </Panel>
  );
}
