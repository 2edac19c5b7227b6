import { own } from '../../base/json';
import { median } from '../../numeric/statistics';
import type { Values } from '../../problem/objectives';
import type { Report } from '../../run/steps/state';
import { Series, type Sign } from './series';

export interface FinishedCurve {
  readonly reports: readonly Report[];
  readonly result: Values;
}

/** A running curve, and the finished ones that it is compared with. */
export interface Comparison {
  readonly steps: number;
  readonly reports: readonly Report[];
  readonly curves: readonly FinishedCurve[];
}

const FEWEST_CURVES = 3;
const FEWEST_REPORTS = 3;
/** A curve may fall this many times as far as its trend says. */
const TREND_MARGIN = 1.1;
/** Where curves are rough, one may stall and then fall again, by up to so many of its mean steps so far. */
const SECOND_WIND = 1.5;
/** A curve may come back to the best of so many latest reports, so that one spike does not stop it. */
const RECOVERY = 4;
/** A curve that has moved by less than this share of the usual fall may be a slow starter. */
const STILLNESS = 0.1;
/** The share of the steps that a slow starter gets. */
const PATIENCE = 1 / 3;
/** A curve that leads a finished one may keep this share of its lead. */
const LEAD_KEPT = 0.1;
/** A finished curve that was falling this many times as fast says nothing about this one. */
const MUCH_FASTER = 2;
/** The likely end follows so many of the nearest finished curves. */
const NEIGHBOURS = 3;

/** A finished curve, whole and as far as the step that the running one has reached. */
interface Peer {
  readonly soFar: Series;
  readonly whole: Series;
  readonly end: number;
}

/** The lowest end that is plausible for a number, or for a sign of -1 the highest. It is infinite if nothing can be said. */
export function furthestEnd(comparison: Comparison, name: string, sign: Sign): number {
  const { steps, reports } = comparison;
  const [series, peers] = [new Series(reports, name, sign), peersOf(comparison, name, sign)];
  if (series.length < FEWEST_REPORTS || peers.length < FEWEST_CURVES) return sign * -Infinity;
  const step = reports.at(-1)?.step ?? 0;
  const usualFall = median(peers.map(({ soFar, end }) => soFar.start - end));
  const isStill = Math.abs(series.start - series.last) < STILLNESS * usualFall;
  if (isStill && step < PATIENCE * steps) return sign * -Infinity;

  const fall = series.remainingFall(steps);
  const isRough = series.scatter() > 0 || peers.some(({ whole }) => whole.scatter() > 0);
  const fallSoFar = Math.max(0, series.start - series.last);
  const secondWind = isRough ? ((SECOND_WIND * fallSoFar) / step) * (1 - step / steps) : 0;
  // A result may differ from the last report, as when it is scored on other data.
  const offset = Math.min(...peers.map(({ whole, end }) => end - whole.last));
  const onlyRises = series.start < series.last && peers.every(({ soFar, end }) => end > soFar.last);
  const byTrend = onlyRises
    ? Math.min(...peers.map((peer) => endLike(peer, series.last)))
    : Math.min(series.last - TREND_MARGIN * fall - secondWind, series.lowestOfLast(RECOVERY)) -
      series.scatter() +
      offset;
  const byPeers = peers
    .filter(({ soFar }) => soFar.last >= series.last && soFar.remainingFall(steps) <= MUCH_FASTER * fall)
    .map(({ soFar, end }) => end - LEAD_KEPT * (soFar.last - series.last));
  return sign * Math.min(byTrend, ...byPeers);
}

/** Where a number is likely to end, which is never beyond its furthest end. Undefined if it was not reported. */
export function likelyEnd(comparison: Comparison, name: string, sign: Sign): number | undefined {
  const { last } = new Series(comparison.reports, name, sign);
  if (Number.isNaN(last)) return undefined;
  const ends = peersOf(comparison, name, sign)
    .sort((a, b) => Math.abs(a.soFar.last - last) - Math.abs(b.soFar.last - last))
    .slice(0, NEIGHBOURS)
    .map((peer) => endLike(peer, last));
  const end = Math.max(ends.length > 0 ? median(ends) : last, sign * furthestEnd(comparison, name, sign));
  return sign * (Number.isFinite(end) ? end : last) + 0;
}

/** Where a value ends if it changes as the peer did: in proportion if both are positive, and otherwise by as much. */
function endLike({ soFar: { last }, end }: Peer, value: number): number {
  return value + (last > 0 && value > 0 ? value / last : 1) * (end - last);
}

function peersOf({ reports, curves }: Comparison, name: string, sign: Sign): Peer[] {
  return curves.flatMap((curve) => {
    const soFar = new Series(curve.reports, name, sign, reports.at(-1)?.step);
    const end = own(curve.result, name);
    if (soFar.length === 0 || end === undefined) return [];
    return { soFar, whole: new Series(curve.reports, name, sign), end: sign * end };
  });
}
