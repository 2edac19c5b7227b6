import type { ReactNode } from 'react';
import { Area, CartesianGrid, ComposedChart, Line, XAxis, YAxis } from 'recharts';
import { percentsAt, type Band, type Comparison } from '../../analysis/comparison';
import { counted } from '../../base/wording';
import { plottedEvaluations } from '../../formats/chart/bands';
import { ticksIn } from '../../formats/chart/scale';
import { uprightLabel } from '../chart/PlotAxes';
import { useSize } from '../chart/use-size';
import { AsTable } from '../controls/AsTable';
import '../chart/chart.css';

const COLOURS = ['var(--accent)', 'var(--text-faint)'];
const MOST_POINTS = 300;

export function Curves({
  comparison,
  complete,
}: {
  comparison: Comparison | null;
  complete: boolean;
}): ReactNode {
  const [frame, { width, height }] = useSize();
  if (!comparison)
    return (
      <div className="card">
        <p className="empty">The curves appear here once each proposer has a run.</p>
      </div>
    );
  const { budget, ours, theirs, headline, summary } = comparison;
  const bands = [ours, theirs];
  const steps = plottedEvaluations(budget, MOST_POINTS);
  const cell = (band: Band, after: number): string => {
    const [median, low, high] = percentsAt(band, after);
    return `${median}% (${low}% to ${high}%)`;
  };
  return (
    <section className="card padded stack tight" aria-label="Verdict">
      <h2 className="verdict-line">{complete ? headline : 'So far'}</h2>
      <p className="soft">{complete ? summary : 'The verdict comes when all the runs are made.'}</p>
      <div ref={frame} className="curves-frame">
        {width > 0 && (
          <ComposedChart
            data={steps.map((evaluations) => ({ at: evaluations - 1, evaluations }))}
            {...{ width, height }}
            margin={{ top: 16, right: 12, bottom: 0, left: 0 }}
            accessibilityLayer={false}
          >
            <CartesianGrid vertical={false} />
            <XAxis
              dataKey="evaluations"
              type="number"
              domain={[0, budget]}
              ticks={ticksIn([0, budget], 6)}
              tickLine={false}
              height={42}
              label={{ value: 'evaluations', position: 'insideBottom', offset: 2 }}
            />
            <YAxis
              domain={[0, 1]}
              tickFormatter={(share: number) => `${Math.round(100 * share)}%`}
              tickLine={false}
              axisLine={false}
              width={60}
              label={uprightLabel('hypervolume   ·   better →', 6)}
            />
            {bands.map(({ name, low, high }, side) => (
              <Area
                key={name}
                dataKey={({ at }: { at: number }) => [low[at], high[at]]}
                stroke="none"
                fill={COLOURS[side]}
                fillOpacity={0.15}
                activeDot={false}
                isAnimationActive={false}
              />
            ))}
            {bands.map(({ name, median }, side) => (
              <Line
                key={name}
                dataKey={({ at }: { at: number }) => median[at]}
                stroke={COLOURS[side]}
                strokeWidth={2}
                dot={false}
                activeDot={false}
                isAnimationActive={false}
              />
            ))}
          </ComposedChart>
        )}
      </div>
      <ul className="legend flush">
        {bands.map(({ name, finals }, side) => (
          <li key={name}>
            <span className="key" style={{ background: COLOURS[side] }} />
            {name}, {counted(finals.length, 'run')}
          </li>
        ))}
        <li className="faint">Lines are medians, and bands the middle half of the runs.</li>
      </ul>
      <AsTable
        label="The curves"
        header={['Evaluations', ours.name, theirs.name]}
        rows={() => steps.map((after) => [after, cell(ours, after), cell(theirs, after)])}
      />
    </section>
  );
}
