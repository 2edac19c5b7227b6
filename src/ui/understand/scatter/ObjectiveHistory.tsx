import { useMemo, type ReactNode } from 'react';
import { axisName, ORDER, type ChartAxis } from '../../../formats/chart/axes';
import { isEligible, isValid, type Candidate } from '../../../run/candidate';
import { Panel } from '../../controls/Panel';
import { ValuesTable } from '../ValuesTable';
import { rankedBy, scaledAxisOf, type ScatterData } from '../scaled-axis';
import { Scatter } from './Scatter';
import { useAxisSelect } from './use-axis-select';

/** One objective through the run with its best so far, and how its values are distributed. */
export function ObjectiveHistory({ state, objectives, layers }: ScatterData): ReactNode {
  const [scaled, picker] = useAxisSelect('Objective to follow', objectives);
  const axis = scaled?.axis;
  const { order, bestSoFar, percentile } = useMemo(() => {
    const ranked = axis ? rankedBy(state, axis, isValid) : [];
    const places = new Map(ranked.map((id, place) => [id, (100 * (place + 1)) / ranked.length]));
    const leaders: number[] = [];
    for (const id of axis ? rankedBy(state, axis, isEligible) : [])
      if (id < (leaders.at(-1) ?? Infinity)) leaders.push(id);
    const valueOf = ({ id }: Candidate): number => places.get(id) ?? NaN;
    const share: ChartAxis = {
      key: 'share',
      group: 'Run',
      name: 'share that is as good',
      unit: '%',
      valueOf,
    };
    return {
      order: scaledAxisOf(state, ORDER),
      bestSoFar: leaders.reverse(),
      percentile: scaledAxisOf(state, share),
    };
  }, [state, axis]);
  if (!scaled || bestSoFar.length === 0) return null;
  const byCandidate = `${axisName(scaled.axis)} by candidate, and the best so far`;
  const byValue = `The percentage that is at least as good, by ${scaled.axis.name}`;
  return (
    <Panel title="One objective" tools={picker}>
      <div className="scatters roomy">
        <Scatter {...{ state, layers }} x={order} y={scaled} line={bestSoFar} caption={byCandidate} />
        <Scatter {...{ state, layers }} x={scaled} y={percentile} caption={byValue} />
      </div>
      <ValuesTable label="One objective" state={state} axes={[scaled, percentile]} />
    </Panel>
  );
}
