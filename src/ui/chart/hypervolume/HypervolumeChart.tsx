import { memo, useDeferredValue, useMemo, type ReactNode } from 'react';
import { Area, AreaChart, CartesianGrid, Tooltip, XAxis, YAxis } from 'recharts';
import { counted } from '../../../base/wording';
import { chartScale, scaleFor, ticksIn, type ChartScale } from '../../../formats/chart/scale';
import { thinned } from '../../../numeric/thinned';
import { formatNumber } from '../../controls/format';
import type { Moment } from '../../run/moment';
import { axisProps } from '../PlotAxes';
import { useSize } from '../use-size';

/** More steps than pixels would only slow the chart down. */
const MOST_STEPS = 300;
const MARGINS = { top: 10, right: 10, bottom: 0, left: 0 };
const [AXIS_WIDTH, AXIS_HEIGHT] = [48, 22];

interface Props {
  readonly steps: { readonly evaluations: number; readonly hypervolume: number }[];
  readonly end: number;
  readonly scale: ChartScale;
  readonly width: number;
  readonly height: number;
}

/** The marker of the shown generation is a layer of its own, so that the slider does not redraw the curve. */
export function HypervolumeChart({ moment: { state, history, record } }: { moment: Moment }): ReactNode {
  const [box, { width, height }] = useSize();
  const { curve, hypervolume, reference } = history;
  const { evaluations } = state;
  const steps = useMemo(
    () => [...thinned(curve, MOST_STEPS), { evaluations, hypervolume }],
    [curve, hypervolume, evaluations],
  );
  const end = Math.max(evaluations, state.stop ? 0 : (state.settings.budget ?? 0), 1);
  const scale = useMemo(() => scaleFor([0, hypervolume || 1], false, 3), [hypervolume]);
  const drawn = useDeferredValue(useMemo(() => ({ steps, end, scale }), [steps, end, scale]));
  const leftOf = (spent: number): number => AXIS_WIDTH + ((width - AXIS_WIDTH - MARGINS.right) * spent) / end;
  return (
    <div ref={box} className="hypervolume-frame" role="img" aria-label="Hypervolume by evaluations">
      {width > 0 && <Curve {...drawn} width={width} height={height} />}
      {state.revisions.map(({ before }, index) => (
        <span
          key={index}
          className="revision-marker"
          title={`Revision ${index + 1} of the problem`}
          style={{ left: leftOf(before.evaluations), top: MARGINS.top, bottom: AXIS_HEIGHT }}
        />
      ))}
      {width > 0 && reference && record && (
        <span
          className="curve-marker"
          style={{
            left: leftOf(record.evaluations),
            bottom: AXIS_HEIGHT + (height - AXIS_HEIGHT - MARGINS.top) * scale.share(record.hypervolume),
          }}
        />
      )}
    </div>
  );
}

const Curve = memo(function Curve({ steps, end, scale, width, height }: Props): ReactNode {
  const xScale = chartScale([0, end], false, ticksIn([0, end], 5).filter(Number.isInteger));
  return (
    <AreaChart data={steps} width={width} height={height} margin={MARGINS} accessibilityLayer={false}>
      <CartesianGrid vertical={false} />
      <XAxis dataKey="evaluations" {...axisProps(xScale)} allowDataOverflow={false} height={AXIS_HEIGHT} />
      <YAxis {...axisProps(scale)} allowDataOverflow={false} axisLine={false} width={AXIS_WIDTH} />
      <Tooltip
        isAnimationActive={false}
        content={({ payload, label }) => (
          <div className="card tip-body">
            {formatNumber(Number(payload[0]?.value ?? 0))} after {counted(Number(label ?? 0), 'evaluation')}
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
    </AreaChart>
  );
});
