import type { Objective } from '../../problem/schema';
import { isValid, type ValidCandidate } from '../../run/candidate';
import { frontAmong } from '../../run/state/front';
import type { RunState } from '../../run/state/state';
import { pathOf, SERIES_COLOURS, svgOf, textAt } from './markup';
import { extentAround, formatTick, scaleFor, shareOf, wantsLog } from './scale';

/** What candidates are placed by. Only an objective has a goal. */
export interface ChartAxis extends Omit<Objective, 'goal'> {
  readonly goal?: Objective['goal'];
  readonly valueOf: (candidate: ValidCandidate) => number;
  /** Without it, the data decide. */
  readonly log?: boolean;
}

const [WIDTH, HEIGHT] = [860, 540];
const PLOT = { left: 78, right: WIDTH - 28, top: 62, bottom: HEIGHT - 56 };
const [ACCENT = ''] = SERIES_COLOURS;

/** Every pair of objectives, or a single one against the order of the candidates. */
export function axisPairs({ problem: { objectives } }: RunState): [ChartAxis, ChartAxis][] {
  const axes = objectives.map((objective): ChartAxis => ({
    ...objective,
    valueOf: (candidate) => candidate.objectives[objective.name] ?? NaN,
  }));
  const all =
    axes.length > 1 ? axes : [{ name: 'candidate', valueOf: ({ id }: ValidCandidate) => id }, ...axes];
  return all.flatMap((x, index) => all.slice(index + 1).map((y): [ChartAxis, ChartAxis] => [x, y]));
}

/** The Pareto chart as a file. */
export function frontAsSvg(
  state: RunState,
  [x, y]: readonly [ChartAxis, ChartAxis],
  chosen: ValidCandidate | null,
): string {
  const valid = state.candidates.filter(isValid);
  const front = frontAmong(valid);
  const scaleOf = ({ valueOf, goal, log: given }: ChartAxis, count: number): ReturnType<typeof scaleFor> => {
    const [core, all] = [(goal ? front : valid).map(valueOf), valid.map(valueOf)];
    const log = given ?? (goal !== undefined && wantsLog(core, all).advised);
    return scaleFor(extentAround(core, all, log), log, count);
  };
  const [xScale, yScale] = [scaleOf(x, 8), scaleOf(y, 7)];
  const left = (value: number): number => PLOT.left + shareOf(xScale, value) * (PLOT.right - PLOT.left);
  const top = (value: number): number => PLOT.bottom - shareOf(yScale, value) * (PLOT.bottom - PLOT.top);
  const placeOf = (candidate: ValidCandidate): [number, number] => [
    left(x.valueOf(candidate)),
    top(y.valueOf(candidate)),
  ];
  const isInside = ([across, down]: [number, number]): boolean =>
    across >= PLOT.left - 1 && across <= PLOT.right + 1 && down >= PLOT.top - 1 && down <= PLOT.bottom + 1;
  const dots = (candidates: readonly ValidCandidate[], colour: string, size: number): string =>
    `<path d="${[
      ...new Set(
        candidates
          .map(placeOf)
          .filter(isInside)
          .map((place) => `${pathOf([place])}h0`),
      ),
    ].join('')}" stroke="${colour}" stroke-width="${size}" stroke-linecap="round"/>`;
  const steps = front.map(placeOf).sort(([a], [b]) => (x.goal === 'max' ? b - a : a - b));
  const stairs = steps.flatMap((place, index): [number, number][] => [
    [place[0], (steps[index - 1] ?? place)[1]],
    place,
  ]);
  const labelled = [
    ...valid
      .filter(({ author }) => author === 'seed')
      .slice(0, 3)
      .filter((seed) => seed.id !== chosen?.id),
    ...(chosen ? [chosen] : []),
  ].filter((one) => isInside(placeOf(one)));
  const beyond = valid.filter((candidate) => !isInside(placeOf(candidate))).length;
  return svgOf(WIDTH, HEIGHT, `The Pareto front of ${state.problem.name}`, [
    textAt(16, 26, state.problem.name, 'font-size="15" font-weight="600" fill="#1b1c22"'),
    textAt(
      16,
      44,
      `${front.length} on the front in blue, and ${valid.length - front.length} dominated in grey${beyond > 0 ? `. Beyond the axes: ${beyond}` : ''}`,
    ),
    ...xScale.ticks.map(
      (tick) =>
        `<path d="${pathOf([
          [left(tick), PLOT.top],
          [left(tick), PLOT.bottom],
        ])}" stroke="#eeeef2"/>${textAt(left(tick), PLOT.bottom + 18, formatTick(tick), 'text-anchor="middle"')}`,
    ),
    ...yScale.ticks.map(
      (tick) =>
        `<path d="${pathOf([
          [PLOT.left, top(tick)],
          [PLOT.right, top(tick)],
        ])}" stroke="#eeeef2"/>${textAt(PLOT.left - 8, top(tick) + 4, formatTick(tick), 'text-anchor="end"')}`,
    ),
    textAt((PLOT.left + PLOT.right) / 2, HEIGHT - 14, inWords(x), 'text-anchor="middle" font-weight="500"'),
    textAt(
      -(PLOT.top + PLOT.bottom) / 2,
      18,
      inWords(y),
      'text-anchor="middle" font-weight="500" transform="rotate(-90)"',
    ),
    dots(valid, '#a9abb7', valid.length > 1000 ? 3.5 : 6.5),
    state.problem.objectives.length === 2 && x.goal && y.goal && stairs.length > 0
      ? `<path d="${pathOf(stairs.filter(isInside))}" fill="none" stroke="${ACCENT}" stroke-width="1.5"/>`
      : '',
    dots(front, ACCENT, 10),
    ...labelled.map((one) => {
      const [across, down] = placeOf(one);
      const text = one === chosen ? `candidate ${one.id}` : 'seed';
      const flipped = across > PLOT.right - 110;
      return `<circle cx="${across.toFixed(1)}" cy="${down.toFixed(1)}" r="9" fill="none" stroke="#1b1c22"/>${textAt(across + (flipped ? -13 : 13), down - 9, text, `fill="#1b1c22" font-weight="600" text-anchor="${flipped ? 'end' : 'start'}"`)}`;
    }),
  ]);
}

/** A file may be drawn in a font without arrows. */
function inWords({ name, unit, goal }: ChartAxis): string {
  return `${name}${unit ? ` (${unit})` : ''}${goal ? `, ${goal === 'min' ? 'lower' : 'higher'} is better` : ''}`;
}
