import { useMemo, type ReactNode } from 'react';
import { shorten } from '../../../base/wording';
import { axesIn } from '../../../formats/chart/axes';
import type { RunState } from '../../../run/state/state';
import { useSize } from '../../chart/use-size';
import { Button } from '../../controls/Button';
import { Panel } from '../../controls/Panel';
import { ValuesTable } from '../ValuesTable';
import { scaledAxisOf, type IdsByStatus, type ScaledAxis } from '../scaled-axis';
import { usePages } from '../use-pages';
import { axesThatFit, ParallelCoordinates } from './ParallelCoordinates';

interface Props {
  readonly state: RunState;
  /** The objectives and the required metrics. */
  readonly results: readonly ScaledAxis[];
  readonly byStatus: IdsByStatus;
  readonly onLog: (key: string, log: boolean) => void;
}

const FEWEST_PARAMETERS = 2;

/** The parallel coordinates, with all the results and as many parameters at a time as fit beside them. */
export function ParallelCard({ state, results, byStatus, onLog }: Props): ReactNode {
  const [box, { width }] = useSize();
  const all = useMemo(() => axesIn(state.problem, 'Parameters'), [state.problem]);
  const room = Math.max(FEWEST_PARAMETERS, axesThatFit(width) - results.length);
  const { from, to, pager } = usePages('Parameters shown', all.length, room);
  const axes = useMemo(
    () => [...all.slice(from, to).map((axis) => scaledAxisOf(state, axis)), ...results],
    [state, all, from, to, results],
  );
  const loggable = results.filter(({ axis, canBeLog }) => axis.goal && canBeLog);
  return (
    <Panel
      title="Parallel coordinates"
      hint="Drag along an axis to select candidates in every view. A click on it undoes that."
      tools={pager}
    >
      <div ref={box} className="stack tight">
        <ParallelCoordinates {...{ state, axes, byStatus }} room={width}>
          {loggable.map(({ axis, scale }) => (
            <Button
              key={axis.key}
              variant="quiet small"
              label={`log ${shorten(axis.name, 20)}`}
              aria-pressed={scale.log}
              onClick={() => onLog(axis.key, !scale.log)}
            />
          ))}
        </ParallelCoordinates>
        <ValuesTable label="Parallel coordinates" {...{ state, axes }} />
      </div>
    </Panel>
  );
}
