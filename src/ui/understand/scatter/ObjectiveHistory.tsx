import { useMemo, type ReactNode } from 'react';
import { axisName, ORDER } from '../../../formats/chart/axes';
import type { RunState } from '../../../run/state/state';
import { Panel } from '../../controls/Panel';
import { ValuesTable } from '../ValuesTable';
import { rankedBy, scaledAxisOf, type Layer, type ScaledAxis } from '../scaled-axis';
import { Scatter } from './Scatter';
import { useAxisSelect } from './use-axis-select';

interface Props {
  readonly state: RunState;
  readonly objectives: readonly ScaledAxis[];
  readonly layers: readonly Layer[];
}

/** One objective through the run with its best so far, and how its values are distributed. */
export function ObjectiveHistory({ state, objectives, layers }: Props): ReactNode {
  const [track, picker] = useAxisSelect('Objective to follow', objectives);
  const axis = track?.axis;
  const { order, records, beaten } = useMemo(() => {
    const ranked = axis ? rankedBy(state, axis) : [];
    const places = new Map(ranked.map((id, place) => [id, (100 * (place + 1)) / ranked.length]));
    const leaders: number[] = [];
    for (const id of ranked) if (id < (leaders.at(-1) ?? Infinity)) leaders.push(id);
    const share = scaledAxisOf(state, {
      key: 'share',
      group: 'Run',
      name: 'share that is as good',
      unit: '%',
      valueOf: ({ id }) => places.get(id) ?? NaN,
    });
    return { order: scaledAxisOf(state, ORDER), records: leaders.reverse(), beaten: share };
  }, [state, axis]);
  if (!track || records.length === 0) return null;
  return (
    <Panel title="One objective" tools={picker}>
      <div className="patches roomy">
        <figure>
          <figcaption>{axisName(track.axis)} by candidate, and the best so far</figcaption>
          <Scatter {...{ state, layers }} x={order} y={track} line={records} />
        </figure>
        <figure>
          <figcaption>The percentage that is at least as good, by {track.axis.name}</figcaption>
          <Scatter {...{ state, layers }} x={track} y={beaten} />
        </figure>
      </div>
      <ValuesTable label="One objective" state={state} tracks={[track, beaten]} />
    </Panel>
  );
}
