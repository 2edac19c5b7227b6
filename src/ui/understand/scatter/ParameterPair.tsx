import { useMemo, type ReactNode } from 'react';
import { axisName } from '../../../formats/chart/axes';
import { isEligible } from '../../../run/candidate';
import { Panel } from '../../controls/Panel';
import { ValuesTable } from '../ValuesTable';
import { rankedBy, type ScatterData } from '../scaled-axis';
import { Scatter } from './Scatter';
import { useAxisSelect } from './use-axis-select';

const STRENGTHS = [0.14, 0.3, 0.5, 0.75, 1];

/** Two parameters together, shaded by the rank in each objective. */
export function ParameterPair({ state, parameters, objectives, layers: byStatus }: ScatterData): ReactNode {
  const [x, across] = useAxisSelect('Parameter across', parameters);
  const [y, up] = useAxisSelect('Parameter up', parameters, 1);
  const shadings = useMemo(
    () =>
      objectives.map(({ axis }) => {
        const ids = rankedBy(state, axis, isEligible).reverse();
        const end = (fifth: number): number => Math.floor((fifth * ids.length) / STRENGTHS.length);
        const fifths = STRENGTHS.map((strength, fifth) => ({
          ids: ids.slice(end(fifth), end(fifth + 1)),
          token: '--accent',
          strength,
        }));
        return { axis, layers: [...byStatus.filter(({ token }) => token === '--warm'), ...fifths] };
      }),
    [state, objectives, byStatus],
  );
  if (!x || !y) return null;
  return (
    <Panel
      title="Two parameters together"
      hint={`${axisName(x.axis)} across and ${axisName(y.axis)} up. The stronger the blue, the better the rank. Failures are orange${state.problem.requirements?.length ? ', and a ring misses a requirement' : ''}.`}
      tools={[across, up]}
    >
      <div className="scatters roomy">
        {shadings.map(({ axis, layers }) => (
          <Scatter key={axis.key} caption={`By ${axis.name}`} {...{ state, x, y, layers }} />
        ))}
      </div>
      <ValuesTable label="Two parameters together" state={state} axes={[x, y, ...objectives]} />
    </Panel>
  );
}
