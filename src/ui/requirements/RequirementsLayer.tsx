import { useCallback, type ReactNode } from 'react';
import { shorten } from '../../base/wording';
import type { Dot } from '../../formats/chart/frame';
import { limitLinesOf } from '../../formats/chart/limits';
import type { Plot } from '../../formats/chart/plot';
import { describeRequirements } from '../../problem/requirements';
import { isDrawnAsUnmet } from '../../run/candidate';
import { BrushedCanvas, dotPainter, MANY_DOTS, type Paint } from '../chart/Canvas';
import { LegendItem } from '../chart/LegendItem';
import type { Brushed } from '../chart/brush';
import type { Moment } from '../run/moment';
import './requirements.css';

interface Props {
  readonly unmet: readonly Dot[];
  readonly plot: Plot;
  readonly brushed: Brushed | null;
}

/** The lines of the limits on a chart's axes, and a ring for each candidate that misses a requirement. */
export function RequirementsLayer({ unmet, plot, brushed }: Props): ReactNode {
  const paint = useCallback<Paint>(
    (pen, colour, only) => {
      const draw = dotPainter(pen, colour('--warm'), 0.95, unmet.length > MANY_DOTS ? 1.8 : 3.6, true);
      for (const dot of unmet) if (!only || only.has(dot.candidate.id)) draw(...plot.pixelOf(dot));
    },
    [unmet, plot],
  );
  return (
    <>
      {unmet.length > 0 && <BrushedCanvas width={plot.width} height={plot.height} {...{ paint, brushed }} />}
      <LimitLines plot={plot} />
    </>
  );
}

export function LimitLines({ plot }: { plot: Plot }): ReactNode {
  const lines = limitLinesOf(plot);
  if (lines.length === 0) return null;
  return (
    <svg className="layer limits" aria-hidden>
      {lines.map(({ line, outside, label }, index) => (
        <g key={index}>
          <path className="outside" d={outside} />
          <path className="limit-line" d={line} />
          <text className="dot-label" x={label.x} y={label.y} textAnchor={label.anchor}>
            {label.text}
          </text>
        </g>
      ))}
    </svg>
  );
}

export function RequirementsLegend({ moment: { state, record } }: { moment: Moment }): ReactNode {
  const { requirements = [] } = state.problem;
  if (requirements.length === 0) return null;
  const unmet = state.candidates.filter(
    (one) => isDrawnAsUnmet(one) && one.generation <= (record?.generation ?? 0),
  );
  return (
    <LegendItem mark="unmet">
      Misses {requirements.length > 1 ? 'a requirement' : shorten(describeRequirements(requirements), 40)} (
      {unmet.length})
    </LegendItem>
  );
}
