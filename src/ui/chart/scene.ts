import type { ValidCandidate } from '../../run/candidate';
import type { GenerationRecord } from '../../run/history';
import { spreadOf } from '../../run/spread';
import { isValid, type RunState } from '../../run/state';
import type { Moment } from '../run/moment';
import type { Axis } from './axes';
import { extentAround, extentOf, scaleFor, shareOf, wantsLog, type Scale } from '../../formats/chart/scale';

export interface ChartOptions {
  readonly x: Axis;
  readonly y: Axis;
  readonly logX: boolean;
  readonly logY: boolean;
  /** Also the points that are far from the front. */
  readonly showAll: boolean;
}

export interface Dot {
  readonly candidate: ValidCandidate;
  readonly x: number;
  readonly y: number;
}

export type Whisker = readonly [from: Omit<Dot, 'candidate'>, to: Omit<Dot, 'candidate'>];

export interface Ghost {
  readonly generation: number;
  /** From 0 for the run's first generation to 1 for its last. */
  readonly age: number;
  readonly dots: readonly Dot[];
}

/** All that the Pareto chart draws, in the units of its axes. */
export interface Scene {
  readonly options: ChartOptions;
  readonly xScale: Scale;
  readonly yScale: Scale;
  /** With exactly two objectives on the axes, a front is a staircase. Otherwise it is a cloud. */
  readonly staircase: boolean;
  readonly front: readonly Dot[];
  readonly dominated: readonly Dot[];
  /** For each member of the front, lines from its lowest measurement to its highest. */
  readonly whiskers: readonly Whisker[];
  readonly ghosts: readonly Ghost[];
  readonly pinned: readonly Dot[];
  /** Valid candidates that lie beyond the axes. */
  readonly hidden: number;
  /** An objective that is on neither axis, shown by size, from 0 for the front's worst to 1 for its best. */
  readonly third: { readonly axis: Axis; readonly meritOf: (candidate: ValidCandidate) => number } | null;
}

const MOST_GHOSTS = 8;

export function logAdvice(
  axis: Axis,
  { candidates, front }: RunState,
): { possible: boolean; advised: boolean } {
  return wantsLog(axis.goal ? front.map(axis.valueOf) : [], candidates.filter(isValid).map(axis.valueOf));
}

export function sceneOf(
  moment: Moment,
  axes: readonly Axis[],
  options: ChartOptions,
  pinned: number | null,
  ticks: number,
): Scene {
  const { state, history, record, frontIds } = moment;
  const { x, y, showAll } = options;
  const valid = state.candidates.filter(isValid);
  // The whole run sets the axes, so that they stand still while the slider moves.
  const scaleOf = (axis: Axis, log: boolean, count: number): Scale => {
    const all = valid.map(axis.valueOf);
    const fronts = [...state.front, ...history.generations.flatMap(({ front }) => front)];
    return scaleFor(
      showAll || !axis.goal ? extentOf(all) : extentAround(fronts.map(axis.valueOf), all, log),
      log,
      count,
    );
  };
  const xScale = scaleOf(x, options.logX, ticks);
  const yScale = scaleOf(y, options.logY, 7);
  const dotsOf = (candidates: readonly ValidCandidate[]): Dot[] =>
    candidates
      .map((candidate) => ({ candidate, x: x.valueOf(candidate), y: y.valueOf(candidate) }))
      .filter((dot) => Number.isFinite(dot.x) && Number.isFinite(dot.y));
  const isInside = (scale: Scale, value: number): boolean =>
    Math.abs(shareOf(scale, value) - 0.5) <= 0.5 + 1e-9;

  const generation = record?.generation ?? 0;
  const beaten = dotsOf(
    valid.filter((candidate) => candidate.generation <= generation && !frontIds.has(candidate.id)),
  );
  const dominated = beaten.filter((dot) => isInside(xScale, dot.x) && isInside(yScale, dot.y));
  const front = dotsOf(moment.front);
  const whiskersOf = (dot: Dot, side: 'x' | 'y'): Whisker[] => {
    const [axis, { domain }] = side === 'x' ? [x, xScale] : [y, yScale];
    const spread = axis.goal && spreadOf(state, dot.candidate, axis.name);
    return spread
      ? [
          [
            { ...dot, [side]: Math.max(spread[0], domain[0]) },
            { ...dot, [side]: Math.min(spread[1], domain[1]) },
          ],
        ]
      : [];
  };
  const objectives = axes.filter(({ goal }) => goal);
  const offAxis = objectives.filter(({ key }) => key !== x.key && key !== y.key);
  const last = history.generations.at(-1)?.generation ?? 0;
  return {
    ...{ options, xScale, yScale, dominated },
    staircase: objectives.length === 2 && offAxis.length === 0,
    front,
    whiskers: front.flatMap((dot) => [...whiskersOf(dot, 'x'), ...whiskersOf(dot, 'y')]),
    ghosts: earlier(history.generations, generation).map((ghost) => ({
      generation: ghost.generation,
      age: ghost.generation / Math.max(1, last - 1),
      dots: dotsOf(ghost.front),
    })),
    pinned: dotsOf(history.generations.find((other) => other.generation === pinned)?.front ?? []),
    hidden: beaten.length - dominated.length,
    third: objectives.length > 2 && offAxis[0] ? bySize(offAxis[0], state.front.concat(moment.front)) : null,
  };
}

/** The generations before this one, thinned out evenly in a long run. */
function earlier(records: readonly GenerationRecord[], generation: number): GenerationRecord[] {
  const before = records.filter((record) => record.generation < generation && record.front.length > 0);
  const stride = Math.ceil(before.length / MOST_GHOSTS);
  return before.filter((_, index) => index % stride === 0);
}

function bySize(axis: Axis, members: readonly ValidCandidate[]): Scene['third'] {
  const [low, high] = extentOf(members.map(axis.valueOf)) ?? [0, 0];
  const meritOf = (candidate: ValidCandidate): number => {
    const share = high > low ? (axis.valueOf(candidate) - low) / (high - low) : 0.5;
    return axis.goal === 'max' ? share : 1 - share;
  };
  return { axis, meritOf };
}
