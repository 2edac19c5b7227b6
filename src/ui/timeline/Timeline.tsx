import { useMemo, type ReactNode } from 'react';
import { counted, shorten } from '../../base/wording';
import type { QueueStatus } from '../../evaluators/queue/status';
import { boxPath, type Pixel } from '../../formats/chart/plot';
import { formatTick, ticksIn } from '../../formats/chart/scale';
import { median } from '../../numeric/statistics';
import { candidateById } from '../../run/state/candidates';
import type { Span } from '../../run/state/evaluations';
import { pixelUnder } from '../chart/use-drag';
import { useSize } from '../chart/use-size';
import { AsTable } from '../controls/figures/AsTable';
import { formatDuration } from '../controls/format';
import { RevisionList } from '../revision/RevisionList';
import type { Moment } from '../run/moment';
import { hover, select, useView } from '../run/view';
import { Workers } from './Workers';
import { lanesOf, startOf } from './lanes';
import './timeline.css';

const [LANE, AXIS] = [20, 22];
const MOST_SPANS = 2000;

/** Each finished evaluation as a bar, on the time that the run has spent running. */
export function Timeline({ moment, queue }: { moment: Moment; queue: QueueStatus | null }): ReactNode {
  const { state } = moment;
  return (
    <div className="stack timeline">
      {queue && <Workers queue={queue} run={state.id} />}
      {state.spans.length === 0 ? (
        <p className="empty">Evaluations appear here as they finish.</p>
      ) : (
        <Bars moment={moment} />
      )}
      <RevisionList revisions={state.revisions} />
    </div>
  );
}

function Bars({ moment }: { moment: Moment }): ReactNode {
  const { state, frontIds } = moment;
  const [box, { width }] = useSize();
  const spans = useMemo(() => state.spans.slice(-MOST_SPANS), [state]);
  const lanes = useMemo(() => lanesOf(spans), [spans]);
  const hovered = useView((view) => view.hovered);
  const selected = useView((view) => view.selected);
  const from = spans.length < state.spans.length ? Math.min(...spans.map(startOf)) : 0;
  const to = Math.max(from + 1, ...spans.map(({ endMs }) => endMs));
  const margin = lanes.some(({ worker }) => worker) ? Math.min(150, width / 3) : 10;
  const leftOf = (ms: number): number => margin + ((width - margin - 24) * (ms - from)) / (to - from);
  const [unit, name] = to > 2 * 3.6e6 ? [3.6e6, 'h'] : to > 180_000 ? [60_000, 'min'] : [1000, 's'];
  const ticks = ticksIn([from / unit, to / unit], width < 520 ? 3 : 8);
  const bars = (wanted: (span: Span) => boolean): string =>
    lanes
      .flatMap((lane, row) =>
        lane.spans.flatMap((span, index) =>
          !wanted(span)
            ? []
            : boxPath({
                left: leftOf(startOf(span)),
                right: Math.max(
                  leftOf(startOf(span)) + 1.5,
                  leftOf(Math.min(span.endMs, ...lane.spans.slice(index + 1, index + 2).map(startOf))) - 1,
                ),
                top: LANE * row + 4,
                bottom: LANE * (row + 1) - 2,
              }),
        ),
      )
      .join('');
  const roleOf = ({ candidate }: Span): string =>
    frontIds.has(candidate)
      ? 'front'
      : candidateById(state, candidate)?.status === 'failed'
        ? 'failed'
        : 'dominated';
  const idAt = ([left, top]: Pixel): number | null =>
    lanes[Math.floor(top / LANE)]?.spans.find(
      (span) => left >= leftOf(startOf(span)) - 2 && left <= leftOf(span.endMs) + 2,
    )?.candidate ?? null;
  const height = LANE * lanes.length;
  return (
    <>
      <div ref={box}>
        <svg
          className={state.revisions.length > 0 ? 'bars figures revised' : 'bars figures'}
          width={width}
          height={height + AXIS}
          role="img"
          aria-label="Evaluations over time"
          onPointerMove={(event) => hover(idAt(pixelUnder(event)))}
          onPointerLeave={() => hover(null)}
          onClick={(event) => select(idAt(pixelUnder(event)))}
        >
          {ticks.map((tick) => (
            <g key={tick} transform={`translate(${leftOf(tick * unit)})`}>
              <line y2={height} />
              <text y={height + 16} textAnchor="middle">
                {formatTick(tick)} {name}
              </text>
            </g>
          ))}
          {lanes.map(
            ({ worker }, row) =>
              worker &&
              worker !== lanes[row - 1]?.worker && (
                <text key={row} y={LANE * row + 15}>
                  {shorten(worker, Math.floor(margin / 6.5))}
                </text>
              ),
          )}
          {['dominated', 'failed', 'front'].map((role) => (
            <path key={role} className={role} d={bars((span) => roleOf(span) === role)} />
          ))}
          {state.revisions.map(
            ({ before: { elapsedMs } }, index) =>
              elapsedMs >= from && (
                <g
                  key={index}
                  className="revision"
                  transform={`translate(${leftOf(Math.min(to, elapsedMs))})`}
                >
                  <line y2={height + 2} />
                  <circle cy={-8} r={8} />
                  <text y={-4} textAnchor="middle">
                    {index + 1}
                  </text>
                </g>
              ),
          )}
          <path
            className="marked"
            d={bars(({ candidate }) => candidate === hovered || candidate === selected)}
          />
        </svg>
      </div>
      <p className="faint">
        {spans.length < state.spans.length && `The latest ${counted(spans.length, 'evaluation')}. `}
        Blue is on the front, and orange failed.
        {state.revisions.length > 0 && ' A numbered line is a revision of the problem.'} The median evaluation
        took {formatDuration(median(spans.map(({ durationMs }) => durationMs)))}.
      </p>
      <AsTable
        label="Timeline"
        header={['#', 'status', 'worker', 'began', 'took']}
        rows={() =>
          spans
            .toReversed()
            .map((span) => [
              span.candidate,
              roleOf(span),
              span.worker ?? 'this machine',
              formatDuration(startOf(span)),
              formatDuration(span.durationMs),
            ])
        }
      />
    </>
  );
}
