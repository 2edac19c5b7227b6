import { useMemo, type ReactNode } from 'react';
import { Area, AreaChart, CartesianGrid, ReferenceDot, Tooltip, XAxis, YAxis } from 'recharts';
import { counted } from '../../problem/wording';
import { objectionToComparing } from '../../search/trial-plan';
import { hrefOf } from '../app/route';
import { formatNumber } from '../controls/format';
import type { Moment } from '../run/moment';
import { extentOf, formatTick, scaleFor } from '../../formats/chart/scale';
import { Authors } from './Authors';
import { useSize } from './use-size';

/** More rises than pixels would only slow the chart down. */
const MOST_STEPS = 300;

export function HypervolumeCard({ moment }: { moment: Moment }): ReactNode {
  const { state, history, record } = moment;
  const [frame, { width, height }] = useSize();
  const { curve, hypervolume, reference, estimated } = history;
  const steps = useMemo(() => {
    const stride = Math.ceil(curve.length / MOST_STEPS);
    return [
      ...curve.filter((_, index) => index % stride === 0),
      { evaluations: state.evaluations, hypervolume },
    ];
  }, [curve, hypervolume, state.evaluations]);
  const end = Math.max(state.evaluations, state.stop ? 0 : (state.settings.budget ?? 0), 1);
  const xTicks = scaleFor([0, end], false, 5).ticks.filter((tick) => Number.isInteger(tick) && tick <= end);
  const y = scaleFor(extentOf([0, hypervolume || 1]), false, 3);
  const point = state.problem.objectives.map(
    ({ name, unit }) => `${name} ${formatNumber(reference?.point[name] ?? 0)}${unit ? ` ${unit}` : ''}`,
  );
  return (
    <section className="card padded hypervolume-card figures" aria-label="Hypervolume">
      <div className="row apart">
        <h2 title="How much of the objective space the front dominates. Higher is better.">
          Hypervolume {state.stop?.reason !== 'imported' && <span className="faint">by evaluations</span>}
        </h2>
        <strong>
          {reference && record ? `${estimated ? '≈ ' : ''}${formatNumber(record.hypervolume)}` : '–'}
        </strong>
      </div>
      <div ref={frame} className="hypervolume-frame" hidden={state.stop?.reason === 'imported'}>
        {width > 0 && (
          <AreaChart
            data={steps}
            width={width}
            height={height}
            margin={{ top: 10, right: 10, bottom: 0, left: 0 }}
            accessibilityLayer={false}
          >
            <CartesianGrid vertical={false} />
            <XAxis
              dataKey="evaluations"
              type="number"
              domain={[0, end]}
              ticks={xTicks}
              tickFormatter={formatTick}
              tickLine={false}
              height={22}
            />
            <YAxis
              type="number"
              domain={y.domain}
              ticks={y.ticks}
              tickFormatter={formatTick}
              tickLine={false}
              axisLine={false}
              width={48}
            />
            <Tooltip
              isAnimationActive={false}
              content={({ payload, label }) => (
                <div className="card tip-body">
                  {formatNumber(Number(payload[0]?.value ?? 0))} after{' '}
                  {counted(Number(label ?? 0), 'evaluation')}
                </div>
              )}
            />
            <Area
              dataKey="hypervolume"
              type="stepAfter"
              stroke="var(--accent)"
              strokeWidth={1.75}
              fill="var(--accent)"
              fillOpacity={0.08}
              isAnimationActive={false}
            />
            {reference && record && (
              <ReferenceDot
                x={record.evaluations}
                y={record.hypervolume}
                r={4}
                fill="var(--accent)"
                stroke="var(--surface)"
              />
            )}
          </AreaChart>
        )}
      </div>
      <Authors moment={moment} />
      <div className="reference-row">
        <p className="faint reference-point" title={point.join(', ')}>
          {reference
            ? `${reference.derived ? 'Derived reference' : 'Reference'} point: ${point.join(', ')}`
            : 'It rises as the front improves.'}
        </p>
        {state.evaluations > 0 && objectionToComparing(state.problem) === null && (
          <a className="link faint-link" href={hrefOf({ page: 'helping', id: state.id })}>
            Is it helping?
          </a>
        )}
      </div>
    </section>
  );
}
