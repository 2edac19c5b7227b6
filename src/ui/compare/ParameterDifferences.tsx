import type { ReactNode } from 'react';
import type { RunAtGeneration } from '../../analysis/differences';
import { axesOf, axisName, type ChartAxis } from '../../formats/chart/axes';
import { clamped } from '../../formats/chart/plot';
import { extentOf, shareOf } from '../../formats/chart/scale';
import { median } from '../../numeric/statistics';
import { thinned } from '../../numeric/thinned';
import { textOn } from '../chart/axis-text';
import { Panel } from '../controls/Panel';
import { scaleOver } from '../understand/scaled-axis';

/** Where the members of each front lie in every parameter. */
export function ParameterDifferences({
  from,
  to,
}: {
  from: RunAtGeneration;
  to: RunAtGeneration;
}): ReactNode {
  const axes = axesOf(to.state.problem).filter(({ group }) => group === 'Parameters');
  if (axes.length === 0) return null;
  return (
    <Panel title="Parameters on the front" hint="The median with the range, or the commonest choice.">
      <div className="scroller" tabIndex={0} role="group" aria-label="Shifts">
        <table className="plain-table figures parameter-shifts">
          <thead>
            <tr>
              <th scope="col">Parameter</th>
              <th scope="col">A</th>
              <th scope="col">B</th>
              <td />
            </tr>
          </thead>
          <tbody>
            {axes.map((axis) => {
              const [before = [], after = []] = [from, to].map(({ record }) =>
                record.front.map(axis.valueOf).filter(Number.isFinite),
              );
              const all = [...before, ...after];
              const scale = scaleOver(axis, all, axis.log === true && all.every((value) => value > 0));
              const marks = (values: readonly number[], top: number): ReactNode =>
                thinned(values, 40).map((value, index) => (
                  <circle
                    key={index}
                    cx={`${clamped(100 * shareOf(scale, value), 0, 100)}%`}
                    cy={top}
                    r={3}
                  />
                ));
              return (
                <tr key={axis.key}>
                  <th scope="row">{axisName(axis)}</th>
                  <td>{summary(axis, before)}</td>
                  <td>{summary(axis, after)}</td>
                  <td>
                    <svg aria-hidden>
                      <g className="before-dots">{marks(before, 5)}</g>
                      <g className="after-dots">{marks(after, 15)}</g>
                    </svg>
                  </td>
                </tr>
              );
            })}
          </tbody>
        </table>
      </div>
    </Panel>
  );
}

function summary(axis: ChartAxis, values: readonly number[]): ReactNode {
  const [low, high] = extentOf(values) ?? [NaN, NaN];
  if (!(low < high)) return textOn(axis, low);
  if (!axis.labels)
    return (
      <>
        {textOn(axis, median(values))}{' '}
        <span className="faint">
          ({textOn(axis, low)} to {textOn(axis, high)})
        </span>
      </>
    );
  const counts = axis.labels.map((_, index) => values.filter((value) => value === index).length);
  const most = Math.max(...counts);
  return (
    <>
      {axis.labels[counts.indexOf(most)]}{' '}
      <span className="faint">
        ({most} of {values.length})
      </span>
    </>
  );
}
