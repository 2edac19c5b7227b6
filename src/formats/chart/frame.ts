import type { Problem } from '../../problem/schema';
import { isValid, type ValidCandidate } from '../../run/candidate';
import type { Moment } from '../../ui/run/moment';
import type { AxisChoice, View } from '../../ui/run/view';
import { axesOf, defaultAxes, type ChartAxis } from './axes';
import { extentAround, extentOf, isOnScale, scaleFor, scaleWithin, wantsLog, type Scale } from './scale';

/** Two axes with their scales. */
export interface Frame {
  readonly x: ChartAxis;
  readonly y: ChartAxis;
  readonly xScale: Scale;
  readonly yScale: Scale;
}

export interface Dot {
  readonly candidate: ValidCandidate;
  readonly x: number;
  readonly y: number;
}

/** What a scale must show: the fronts, and of the other valid candidates those that are near. */
export interface FramedCandidates {
  readonly front: readonly ValidCandidate[];
  readonly earlier: readonly ValidCandidate[];
  readonly valid: readonly ValidCandidate[];
}

/** The whole run sets the axes, so that they stand still while a slider moves. */
export function framedCandidates(...runs: readonly Pick<Moment, 'state' | 'history'>[]): FramedCandidates {
  return {
    front: runs.flatMap(({ state }) => state.front),
    // One objective has no front to keep in view, so all of its results are.
    earlier: runs.flatMap(({ state, history }) =>
      state.problem.objectives.length === 1
        ? state.candidates.filter(isValid)
        : [...new Set([...history.generations.flatMap(({ front }) => front), ...state.front])],
    ),
    valid: runs.flatMap(({ state }) => state.candidates.filter(isValid)),
  };
}

export function chosenAxes(problem: Problem, view: Pick<View, 'x' | 'y'>): Pick<Frame, 'x' | 'y'> {
  const axes = axesOf(problem);
  const usual = defaultAxes(axes);
  const [x, y] = [view.x, view.y].map((choice) => axes.find(({ key }) => key === choice.key));
  return { x: x ?? usual.x, y: y ?? usual.y };
}

export function scaleOn(
  axis: ChartAxis,
  { front, earlier, valid }: FramedCandidates,
  choice: Pick<AxisChoice, 'log' | 'zoom'>,
  showAll: boolean,
  ticks: number,
): Scale & { readonly canBeLog: boolean } {
  const all = valid.map(axis.valueOf);
  const { possible, advised } = wantsLog(axis.goal ? front.map(axis.valueOf) : [], all);
  const log = possible && (choice.log ?? axis.log ?? advised);
  if (choice.zoom)
    return { ...scaleWithin(choice.zoom, log && choice.zoom[0] > 0, ticks), canBeLog: possible };
  const extent = showAll || !axis.goal ? extentOf(all) : extentAround(earlier.map(axis.valueOf), all, log);
  return { ...scaleFor(extent, log, ticks), canBeLog: possible };
}

export function dotsOf({ x, y }: Pick<Frame, 'x' | 'y'>, candidates: readonly ValidCandidate[]): Dot[] {
  return candidates
    .map((candidate) => ({ candidate, x: x.valueOf(candidate), y: y.valueOf(candidate) }))
    .filter((dot) => Number.isFinite(dot.x) && Number.isFinite(dot.y));
}

export function isInFrame({ xScale, yScale }: Frame, { x, y }: Dot): boolean {
  return isOnScale(xScale, x) && isOnScale(yScale, y);
}
