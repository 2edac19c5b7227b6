import type { ReactNode } from 'react';
import type { ComparedRuns } from '../../analysis/differences';
import { axesIn, axisName, type ChartAxis } from '../../formats/chart/axes';
import { clamped, extentOf } from '../../formats/chart/extent';
import { median } from '../../numeric/statistics';
import { thinned } from '../../numeric/thinned';
import { textOn } from '../chart/axis-text';
import { FiguresTable } from '../controls/figures/FiguresTable';
import { Panel } from '../controls/Panel';
import { scaleOver } from '../understand/scaled-axis';

/** Where the members of each front lie in every parameter. */
export function ParameterDifferences({ from, to }: ComparedRuns): ReactNode {
  const axes = axesIn(to.state.problem, 'Parameters');
  if (axes.length === 0) return null;
  return (
    <Panel title="Parameters on the front" hint="The median with the range, or the commonest choice.">
      <FiguresTable className="parameter-differences" label="Shifts" header={['Parameter', 'A', 'B', '']}>
        {axes.map((axis) => {
          const [before = [], after = []] = [from, to].map(({ record }) =>
            record.front.map(axis.valueOf).filter(Number.isFinite),
          );
          const all = [...before, ...after];
          const scale = scaleOver(axis, all, axis.log === true && all.every((value) => value > 0));
          const marks = (values: readonly number[], top: number): ReactNode =>
            thinned(values, 40).map((value, index) => (
              <circle key={index} cx={`${clamped(100 * scale.share(value), 0, 100)}%`} cy={top} r={3} />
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
      </FiguresTable>
    </Panel>
  );
}

function summary(axis: ChartAxis, values: readonly number[]): ReactNode {
  const [low, high] = extentOf(values) ?? [NaN, NaN];
  if (!(low < high)) return textOn(axis, low);
  if (!axis.labels)
    return withRemark(textOn(axis, median(values)), `${textOn(axis, low)} to ${textOn(axis, high)}`);
  const counts = axis.labels.map((_, index) => values.filter((value) => value === index).length);
  const most = Math.max(...counts);
  return withRemark(textOn(axis, counts.indexOf(most)), `${most} of ${values.length}`);
}

function withRemark(text: string, remark: string): ReactNode {
  return (
    <>
      {text} <span className="faint">({remark})</span>
    </>
  );
}
