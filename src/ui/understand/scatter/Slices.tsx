import type { ReactNode } from 'react';
import { axisName } from '../../../formats/chart/axes';
import { Panel } from '../../controls/Panel';
import { ValuesTable } from '../ValuesTable';
import type { ScatterData } from '../scaled-axis';
import { Scatter } from './Scatter';
import { useAxisSelect } from './use-axis-select';

/** Each parameter against one objective at a time. */
export function Slices({
  state,
  parameters,
  objectives,
  layers,
  pager,
}: ScatterData & { pager: ReactNode }): ReactNode {
  const [y, picker] = useAxisSelect('Objective', objectives);
  if (!y) return null;
  return (
    <Panel
      title="Each parameter"
      hint={`Against ${axisName(y.axis)}, where ${y.axis.goal === 'min' ? 'lower' : 'higher'} is better. The strip beneath shows where configs failed.`}
      tools={
        <>
          {pager}
          {picker}
        </>
      }
    >
      <div className="scatters">
        {parameters.map((x) => (
          <Scatter key={x.axis.key} caption={axisName(x.axis)} {...{ state, x, y, layers }} />
        ))}
      </div>
      <ValuesTable label="Each parameter" state={state} axes={[...parameters, y]} />
    </Panel>
  );
}
