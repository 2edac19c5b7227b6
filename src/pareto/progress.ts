import { boundsOf, covers, type Point } from './dominance';
import { Front, type Entry } from './front';
import { gainOf } from './gain';
import { improvement, isInside } from './hypervolume';

export interface Progress {
  /** The hypervolume of the first point, of the first two, and so on. */
  readonly volumes: readonly number[];
  /** Whether the front was too large for its number of objectives, so that the volumes are sampled. */
  readonly estimated: boolean;
}

/** The exact volume takes exponential time in the objectives. These front sizes keep it to seconds. */
const LARGEST_EXACT_FRONT: Readonly<Record<number, number>> = {
  3: 3000,
  4: 1000,
  5: 400,
  6: 150,
  7: 80,
  8: 50,
};
const SAMPLES = 50_000;
const PRIMES = [2, 3, 5, 7, 11, 13, 17, 19];

/** How the hypervolume grows as the points arrive in order. */
export function progressOf(points: readonly Point[], reference: Point): Progress {
  const front = new Front<Entry>();
  const arrivals = new Map<number, Entry>();
  let largest = 0;
  for (const [id, point] of points.entries()) {
    const entry = { id, point };
    if (!isInside(point, reference) || front.winnerOver(entry)) continue;
    front.add(entry);
    arrivals.set(id, entry);
    largest = Math.max(largest, front.members.length);
  }
  const estimated = largest > (LARGEST_EXACT_FRONT[reference.length] ?? Infinity);
  const nextGain = estimated ? sampledGains([...arrivals.values()], reference) : exactGains(reference);
  let total = 0;
  const volumes = points.map((_, id) => {
    const arrival = arrivals.get(id);
    return arrival ? (total += nextGain(arrival)) : total;
  });
  return { volumes, estimated };
}

/** Gives a function that is called with each arrival in turn, and says what it adds to those before it. */
function exactGains(reference: Point): (arrival: Entry) => number {
  const front = new Front<Entry>();
  return (arrival) => {
    const neighbours = front.neighboursOf(arrival);
    const points = neighbours.map(({ point }) => point);
    const gain =
      gainOf(arrival.point, neighbours)?.(reference) ?? improvement(arrival.point, points, reference);
    front.add(arrival);
    return gain;
  };
}

/** Like `exactGains`, but it counts how many evenly spread samples each arrival is the first to cover. */
function sampledGains(arrivals: readonly Entry[], reference: Point): (arrival: Entry) => number {
  const { low } = boundsOf(arrivals.map(({ point }) => point));
  const box = low.reduce((product, value, axis) => product * (reference[axis]! - value), 1);
  let uncovered = Array.from({ length: SAMPLES }, (_, index) =>
    low.map(
      (value, axis) => value + (((index + 1) * Math.sqrt(PRIMES[axis]!)) % 1) * (reference[axis]! - value),
    ),
  );
  return ({ point }) => {
    const before = uncovered.length;
    uncovered = uncovered.filter((sample) => !covers(point, sample));
    return (box * (before - uncovered.length)) / SAMPLES;
  };
}
