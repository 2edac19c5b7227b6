import type { GenerationRecord } from '../../../analysis/history';
import { spreadOf } from '../../../analysis/measurements';
import { axesOf, ORDER, type ChartAxis } from '../../../formats/chart/axes';
import { dotsOf, isInFrame, type Dot, type Frame } from '../../../formats/chart/frame';
import { clamped } from '../../../formats/chart/plot';
import { bulkOf, extentOf } from '../../../formats/chart/scale';
import { thinned } from '../../../numeric/thinned';
import type { ValidCandidate } from '../../../run/candidate';
import { validById } from '../../../run/state/candidates';
import type { Moment } from '../../run/moment';

export type Whisker = readonly [from: Omit<Dot, 'candidate'>, to: Omit<Dot, 'candidate'>];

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
  /** For each member of the front, lines from its lowest measurement to its highest. */
  readonly whiskers: readonly Whisker[];
  readonly ghosts: readonly EarlierFront[];
  readonly pinned: readonly Dot[];
  /** With one objective against the order, each candidate that was the best when it came. */
  readonly records: readonly Dot[];
  readonly beaten: number;
  /** Valid candidates that lie beyond the axes. */
  readonly hidden: number;
  /** An objective that is on neither axis, shown by size, from 0 for the front's worst to 1 for its best. */
  readonly third: {
    readonly axis: ChartAxis;
    readonly meritOf: (candidate: ValidCandidate) => number;
  } | null;
}

const MOST_EARLIER_FRONTS = 8;

/** `all` are the dots of the whole run. */
export function sceneOf(moment: Moment, frame: Frame, all: readonly Dot[], pinned: number | null): Scene {
  const { state, history, record, frontIds } = moment;
  const generation = record?.generation ?? 0;
  const beaten = all.filter(
    ({ candidate }) => candidate.generation <= generation && !frontIds.has(candidate.id),
  );
  const dominated = beaten.filter((dot) => isInFrame(frame, dot));
  const front = dotsOf(frame, moment.front);
  const inside = front.filter((dot) => isInFrame(frame, dot));
  const whiskersOf = (dot: Dot, side: 'x' | 'y'): Whisker[] => {
    const spread = frame[side].goal && spreadOf(state, dot.candidate, frame[side].name);
    return spread
      ? [
          [
            { ...dot, [side]: spread[0] },
            { ...dot, [side]: spread[1] },
          ],
        ]
      : [];
  };
  const objectives = axesOf(state.problem).filter(({ goal }) => goal);
  const offAxis = objectives.filter(({ key }) => key !== frame.x.key && key !== frame.y.key);
  const last = history.generations.at(-1)?.generation ?? 0;
  return {
    staircase: objectives.length === 2 && offAxis.length === 0,
    front,
    dominated,
    whiskers: inside.flatMap((dot) => [...whiskersOf(dot, 'x'), ...whiskersOf(dot, 'y')]),
    ghosts: earlier(history.generations, generation).map((ghost) => ({
      generation: ghost.generation,
      age: ghost.generation / Math.max(1, last - 1),
      dots: dotsOf(frame, ghost.front),
    })),
    pinned: dotsOf(frame, history.generations.find((other) => other.generation === pinned)?.front ?? []),
    records:
      objectives.length === 1 && frame.x === ORDER && frame.y.goal
        ? dotsOf(
            frame,
            history.curve
              .flatMap(({ candidate }) => validById(state, candidate) ?? [])
              .filter((one) => one.generation <= generation),
          )
        : [],
    beaten: beaten.length,
    hidden: beaten.length - dominated.length + front.length - inside.length,
    third: objectives.length > 2 && offAxis[0] ? bySize(offAxis[0], state.front.concat(moment.front)) : null,
  };
}

/** The generations before this one, thinned out evenly in a long run. */
function earlier(records: readonly GenerationRecord[], generation: number): GenerationRecord[] {
  return thinned(
    records.filter((record) => record.generation < generation && record.front.length > 0),
    MOST_EARLIER_FRONTS,
  );
}

function bySize(axis: ChartAxis, members: readonly ValidCandidate[]): Scene['third'] {
  const [low, high] = extentOf(bulkOf(members.map(axis.valueOf))) ?? [0, 0];
  const meritOf = (candidate: ValidCandidate): number => {
    const share = high > low ? clamped((axis.valueOf(candidate) - low) / (high - low), 0, 1) : 0.5;
    return axis.goal === 'max' ? share : 1 - share;
  };
  return { axis, meritOf };
}
