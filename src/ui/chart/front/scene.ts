import { axesIn, ORDER, type ChartAxis } from '../../../formats/chart/axes';
import { bulkOf, clamped, extentOf } from '../../../formats/chart/extent';
import { dotsOf, isInFrame, type Dot, type Frame } from '../../../formats/chart/frame';
import { linksOf, whiskersOf, type Segment } from '../../../formats/chart/whiskers';
import { thinned } from '../../../numeric/thinned';
import { isDrawnAsUnmet, type ValidCandidate } from '../../../run/candidate';
import { validById } from '../../../run/state/candidates';
import type { Moment } from '../../run/moment';

export interface EarlierFront {
  readonly generation: number;
  /** From 0 for the run's first generation to 1 for its last. */
  readonly age: number;
  readonly dots: readonly Dot[];
}

/** All that the Pareto chart draws, in the units of its axes. */
export interface Scene {
  /** With exactly two objectives on the axes, a front is a staircase. Otherwise it is a cloud. */
  readonly staircase: boolean;
  readonly front: readonly Dot[];
  readonly dominated: readonly Dot[];
  /** The candidates within the axes that miss a requirement. */
  readonly unmet: readonly Dot[];
  /** The results within the axes that a revision has excluded. */
  readonly excluded: readonly Dot[];
  /** For each member of the front, its error bars or the range of its repeats. */
  readonly whiskers: readonly Segment[];
  /** Between the members of the front that can't be told apart. */
  readonly links: readonly Segment[];
  readonly earlierFronts: readonly EarlierFront[];
  readonly pinned: readonly Dot[];
  /** With one objective against the order, each candidate that was the best when it came. */
  readonly bestSoFar: readonly Dot[];
  /** With those beyond the axes, but without those that lack a value on one. */
  readonly excludedCount: number;
  /** With those beyond the axes, which `dominated` leaves out. */
  readonly dominatedCount: number;
  /** Results that lie beyond the axes. */
  readonly hidden: number;
  /** An objective that is on neither axis, shown by size, from 0 for the front's worst to 1 for its best. */
  readonly sizedBy: {
    readonly axis: ChartAxis;
    readonly meritOf: (candidate: ValidCandidate) => number;
  } | null;
}

const MOST_EARLIER_FRONTS = 8;

/** `all` are the dots of the whole run's valid results, and `allExcluded` those of its excluded ones. */
export function sceneOf(
  moment: Moment,
  frame: Frame,
  all: readonly Dot[],
  allExcluded: readonly Dot[],
  pinned: number | null,
): Scene {
  const { state, history, record, frontIds } = moment;
  const generation = record?.generation ?? 0;
  const offFront = all.filter(
    ({ candidate }) => candidate.generation <= generation && !frontIds.has(candidate.id),
  );
  const beaten = offFront.filter(({ candidate }) => !isDrawnAsUnmet(candidate));
  const unmet = offFront.filter((dot) => isDrawnAsUnmet(dot.candidate) && isInFrame(frame, dot));
  const dominated = beaten.filter((dot) => isInFrame(frame, dot));
  const excludedSoFar = allExcluded.filter(({ candidate }) => candidate.generation <= generation);
  const excluded = excludedSoFar.filter((dot) => isInFrame(frame, dot));
  const front = dotsOf(frame, moment.front);
  const inside = front.filter((dot) => isInFrame(frame, dot));
  const objectives = axesIn(state.problem, 'Objectives');
  const offAxis = objectives.filter(({ key }) => key !== frame.x.key && key !== frame.y.key);
  const last = history.generations.at(-1)?.generation ?? 0;
  const earlier = history.generations.filter((one) => one.generation < generation && one.frontSize > 0);
  const improvements = objectives.length === 1 && frame.x === ORDER && frame.y.goal ? history.curve : [];
  const bestSoFar = improvements
    .flatMap(({ candidate }) => validById(state, candidate) ?? [])
    .filter((one) => one.generation <= generation);
  return {
    staircase: objectives.length === 2 && offAxis.length === 0,
    front,
    dominated,
    unmet,
    excluded,
    whiskers: whiskersOf(state, frame, inside),
    links: linksOf(state, frame, front),
    earlierFronts: thinned(earlier, MOST_EARLIER_FRONTS).map((one) => ({
      generation: one.generation,
      age: one.generation / Math.max(1, last - 1),
      dots: dotsOf(frame, one.front),
    })),
    pinned: dotsOf(frame, history.generations.find((other) => other.generation === pinned)?.front ?? []),
    bestSoFar: dotsOf(frame, bestSoFar),
    excludedCount: excludedSoFar.length,
    dominatedCount: beaten.length,
    hidden:
      offFront.length +
      front.length +
      excludedSoFar.length -
      (unmet.length + dominated.length + inside.length + excluded.length),
    sizedBy:
      objectives.length > 2 && offAxis[0] ? bySize(offAxis[0], state.front.concat(moment.front)) : null,
  };
}

function bySize(axis: ChartAxis, members: readonly ValidCandidate[]): Scene['sizedBy'] {
  const [low, high] = extentOf(bulkOf(members.map(axis.valueOf))) ?? [0, 0];
  const meritOf = (candidate: ValidCandidate): number => {
    const share = high > low ? clamped((axis.valueOf(candidate) - low) / (high - low), 0, 1) : 0.5;
    return axis.goal === 'max' ? share : 1 - share;
  };
  return { axis, meritOf };
}
