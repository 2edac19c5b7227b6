import { errorBarOf, noiseIn } from '../../analysis/uncertainty';
import type { Problem } from '../../problem/schema';
import { isExcluded, isValid, type ValidCandidate } from '../../run/candidate';
import { stagesOf } from '../../run/state/stages';
import type { RunState } from '../../run/state/state';
import { axesIn, axesOf, isResultAxis, ORDER, resultNameOf, spanOn, type ChartAxis } from './axes';
import { allowsLog, extentAround, extentOf, suitsLog, type Extent } from './extent';
import { scaleFor, scaleWithin, type ChartScale } from './scale';

/** Two axes with their scales. */
export interface Frame {
  readonly x: ChartAxis;
  readonly y: ChartAxis;
  readonly xScale: ChartScale;
  readonly yScale: ChartScale;
}

/** A position in the units of a frame's axes. */
export interface Coordinates {
  readonly x: number;
  readonly y: number;
}

export interface Dot extends Coordinates {
  readonly candidate: ValidCandidate;
}

/** What the user has set for one axis. Null leaves it to the data. */
export interface AxisOptions {
  readonly key: string | null;
  readonly log: boolean | null;
  readonly zoom: Extent | null;
}

/** The candidates that a frame is fitted to. */
export interface FramedCandidates {
  readonly front: readonly ValidCandidate[];
  /** These are kept in view: the members of every generation's front. */
  readonly everOnFront: readonly ValidCandidate[];
  readonly valid: readonly ValidCandidate[];
  /** The results that a revision has excluded, as copies that an axis can place. */
  readonly excluded: readonly ValidCandidate[];
  /** The ends of the front's error bars in one number of the result. */
  readonly barEnds: (axis: ChartAxis) => number[];
}

/** Whole runs set the axes, so that the axes stand still while a slider moves. */
export function framedCandidates(...runs: readonly RunState[]): FramedCandidates {
  const valid = runs.flatMap(({ candidates }) => candidates.filter(isValid));
  return {
    front: runs.flatMap(({ front }) => front),
    // With one objective the front is a single candidate, so all results are kept in view.
    everOnFront: runs[0]?.problem.objectives.length === 1 ? valid : runs.flatMap(everOnFront),
    valid,
    excluded: runs.flatMap(({ candidates }) =>
      candidates.filter(isExcluded).map((one): ValidCandidate => ({ ...one, status: 'valid' })),
    ),
    barEnds: (axis) =>
      runs.filter(noiseIn).flatMap((run) =>
        run.front.flatMap((member) => {
          const ends = errorBarOf(run, member, resultNameOf(axis));
          return ends ? spanOn(axis, ends) : [];
        }),
      ),
  };
}

function everOnFront(state: RunState): ValidCandidate[] {
  return stagesOf(state).flatMap(({ joined }) => joined);
}

/**
 * The axes that the user chose. By default they are the first two objectives, or a single one against a
 * required metric or the order.
 */
export function chosenAxes(
  problem: Problem,
  options: Record<'x' | 'y', AxisOptions>,
): Pick<Frame, 'x' | 'y'> {
  const [first = ORDER, second] = axesIn(problem, 'Objectives');
  const [x, y] = [options.x, options.y].map((option) =>
    axesOf(problem).find(({ key }) => key === option.key),
  );
  const [besideOne = ORDER] = axesIn(problem, 'Required');
  return { x: x ?? (second ? first : besideOne), y: y ?? second ?? first };
}

/** An axis's scale with about so many ticks. Without `showAll`, it leaves out candidates that are far from the front. */
export function scaleOn(
  axis: ChartAxis,
  candidates: FramedCandidates,
  ticks: number,
  options: Partial<AxisOptions> & { readonly showAll?: boolean } = {},
): ChartScale & { readonly canBeLog: boolean } {
  const { valueOf, goal } = axis;
  const { zoom, showAll } = options;
  const all = candidates.valid.concat(candidates.excluded).map(valueOf);
  const canBeLog = allowsLog(all);
  const log = canBeLog && (options.log ?? axis.log ?? suitsLog(goal ? candidates.front.map(valueOf) : []));
  if (zoom) return { ...scaleWithin(zoom, log && zoom[0] > 0, ticks), canBeLog };
  const extent =
    showAll || !goal ? extentOf(all) : extentAround(candidates.everOnFront.map(valueOf), all, log);
  const limits = [axis.requirement?.min, axis.requirement?.max].flatMap((limit) =>
    limit === undefined || (log && limit <= 0) ? [] : limit,
  );
  // A bar that ends near zero would take most of a logarithmic axis.
  const barEnds = isResultAxis(axis) && !log ? candidates.barEnds(axis) : [];
  const scale = scaleFor(extent && extentOf([...(widenedTo(limits, extent) ?? []), ...barEnds]), log, ticks);
  return { ...scale, ...(axis.whole && { ticks: scale.ticks.filter(Number.isInteger) }), canBeLog };
}

/** The extent with the limits in it. A limit that is far from it is left out, since that would flatten the results. */
function widenedTo(limits: readonly number[], [low, high]: Extent): Extent | null {
  const reach = 2 * (high - low) || Infinity;
  return extentOf([low, high, ...limits.filter((limit) => limit >= low - reach && limit <= high + reach)]);
}

export function dotsOf({ x, y }: Frame, candidates: readonly ValidCandidate[]): Dot[] {
  return candidates
    .map((candidate) => ({ candidate, x: x.valueOf(candidate), y: y.valueOf(candidate) }))
    .filter((dot) => Number.isFinite(dot.x) && Number.isFinite(dot.y));
}

export function isInFrame({ xScale, yScale }: Frame, { x, y }: Dot): boolean {
  return xScale.includes(x) && yScale.includes(y);
}
