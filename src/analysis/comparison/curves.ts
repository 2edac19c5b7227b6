import { counted, rounded } from '../../base/wording';
import { sum } from '../../numeric/paired';
import { mannWhitneyP } from '../../numeric/ranks';
import { median, quantile } from '../../numeric/statistics';
import { frontAmong, type Point } from '../../pareto/dominance';
import { deriveReference } from '../../pareto/hypervolume';
import { progressOf } from '../../pareto/progress';
import { toPoint } from '../../problem/objectives';
import type { Problem } from '../../problem/schema';
import { evaluationsSpentOn, isEligible } from '../../run/candidate';
import type { RunState } from '../../run/state/state';

/** A run's valid results in their order, each with the evaluations that had been spent by then. */
export type Trace = readonly { readonly evaluations: number; readonly point: Point }[];

export function traceOf({ candidates }: RunState, budget: number): Trace {
  let evaluations = 0;
  return candidates.flatMap((candidate) => {
    evaluations += evaluationsSpentOn(candidate);
    return isEligible(candidate) && evaluations <= budget ? { evaluations, point: candidate.point } : [];
  });
}

/** The problem's own reference point, or one past all the runs' last fronts. Null if nothing is valid. */
export function commonReference({ objectives, reference }: Problem, traces: readonly Trace[]): Point | null {
  if (reference?.point) return toPoint(objectives, reference.point);
  // With one objective the runs may end on nearly the same value, so their first results widen the range.
  const firsts = objectives.length === 1 ? traces.flatMap((trace) => trace.slice(0, 1)) : [];
  const points = [...traces.flatMap(frontAmong), ...firsts].map(({ point }) => point);
  return points.length > 0 ? deriveReference(points) : null;
}

/** The hypervolume after 1, 2 and so on up to `budget` evaluations. */
export function curveOf(trace: Trace, reference: Point | null, budget: number): number[] {
  const points = trace.map(({ point }) => point);
  const volumes = reference ? progressOf(points, reference).volumes : [];
  let known = 0;
  return Array.from({ length: budget }, (_, index) => {
    while ((trace[known]?.evaluations ?? Infinity) <= index + 1) known++;
    return volumes[known - 1] ?? 0;
  });
}

/** One proposer's curves over its seeds, after each evaluation. */
export interface Band {
  readonly name: string;
  readonly median: readonly number[];
  /** The middle half of the runs lies between these. */
  readonly low: readonly number[];
  readonly high: readonly number[];
  /** Each run's last value. */
  readonly finals: readonly number[];
}

export function bandOf(name: string, curves: readonly (readonly number[])[]): Band {
  const columns = (curves[0] ?? []).map((_, index) => curves.map((curve) => curve[index] ?? NaN));
  const at = (share: number): number[] => columns.map((values) => quantile(values, share));
  const finals = curves.map((curve) => curve.at(-1) ?? 0);
  return { name, median: at(0.5), low: at(0.25), high: at(0.75), finals };
}

/** A band after so many evaluations, in whole percent. */
export function percentsAt({ median, low, high }: Band, evaluations: number): number[] {
  return [median, low, high].map((values) => Math.round(100 * (values[evaluations - 1] ?? 0)));
}

/** The evaluations after which the median first has this value, or null. */
export function evaluationsToReach(band: Pick<Band, 'median'>, value: number): number | null {
  return band.median.findIndex((volume) => volume >= value) + 1 || null;
}

export interface Comparison {
  readonly budget: number;
  /** Hypervolumes, as shares of the best run's. */
  readonly ours: Band;
  readonly theirs: Band;
  /** The chance of so clear a difference in the last hypervolumes if the proposers were equally good. */
  readonly chance: number;
  readonly verdict: 'better' | 'unclear' | 'worse';
  /** The verdict in words, and the figures behind it. */
  readonly headline: string;
  readonly summary: string;
  /** For each side, the models that it called, and the runs that were left out because they repeat another. */
  readonly models: Readonly<Record<'ours' | 'theirs', readonly string[]>>;
  readonly repeats: Readonly<Record<'ours' | 'theirs', number>>;
}

export interface ProposerTraces {
  readonly name: string;
  /** One for each distinct run. */
  readonly traces: readonly Trace[];
  /** The runs that measured the same configs as one of those. */
  readonly repeats?: number;
  readonly models?: readonly string[];
}

/** With fewer runs of each proposer, even one that wins every pairing could do so by chance. */
export const FEWEST_SEEDS = 4;

/** Whether one proposer does better than another on the same problem and budget. Each needs a run. */
export function compareProposers(
  problem: Problem,
  budget: number,
  one: ProposerTraces,
  other: ProposerTraces,
): Comparison {
  const reference = commonReference(problem, [...one.traces, ...other.traces]);
  const curves = [one, other].map(({ traces }) => traces.map((trace) => curveOf(trace, reference, budget)));
  const top = Math.max(...curves.flat().map((curve) => curve.at(-1) ?? 0)) || 1;
  const band = ({ name }: ProposerTraces, index: number): Band =>
    bandOf(
      name,
      (curves[index] ?? []).map((curve) => curve.map((volume) => volume / top)),
    );
  const [ours, theirs] = [band(one, 0), band(other, 1)];
  const chance = mannWhitneyP(ours.finals, theirs.finals);
  const wins = sum(ours.finals.flatMap((own) => theirs.finals.map((final) => Math.sign(own - final))));
  const verdict = chance > 0.05 ? 'unclear' : wins > 0 ? 'better' : 'worse';
  const [first, second] = [one, other].map(({ name, models = [] }) =>
    models.length > 0 ? `${name} (${models.join(', ')})` : name,
  );
  const headline = {
    better: `Yes: ${first} beats ${second}`,
    worse: `No: ${second} beats ${first}`,
    unclear: `Not clearly: ${first} and ${second} can't be told apart`,
  }[verdict];
  const summary = [summaryOf(budget, ours, theirs, chance), ...[one, other].flatMap(describeRepeats)].join(
    ' ',
  );
  const models = { ours: one.models ?? [], theirs: other.models ?? [] };
  const repeats = { ours: one.repeats ?? 0, theirs: other.repeats ?? 0 };
  return { budget, ours, theirs, chance, verdict, headline, summary, models, repeats };
}

function describeRepeats({ name, traces, repeats = 0 }: ProposerTraces): string[] {
  if (repeats === 0) return [];
  const seeds = traces.length + repeats;
  return traces.length === 1
    ? [`All ${seeds} random seeds of ${name} gave the same run, so they count once.`]
    : [
        `The ${seeds} random seeds of ${name} gave only ${traces.length} different runs, and each counts once.`,
      ];
}

function summaryOf(budget: number, ours: Band, theirs: Band, chance: number): string {
  const percent = ({ finals }: Band): string => `${rounded(100 * median(finals), 3)}%`;
  const [ahead, behind] = median(ours.finals) >= median(theirs.finals) ? [ours, theirs] : [theirs, ours];
  const sooner = median(behind.finals) > 0 ? evaluationsToReach(ahead, median(behind.finals)) : null;
  if ([...ours.finals, ...theirs.finals].every((final) => final === 0))
    return 'No run found a valid config inside the reference point.';
  return [
    `After ${counted(budget, 'evaluation')}, the median run of ${ours.name} has ${percent(ours)} of the best run's hypervolume, and that of ${theirs.name} ${percent(theirs)}.`,
    chance <= 0.05 &&
      sooner &&
      sooner < budget &&
      `It takes ${ahead.name} ${counted(sooner, 'evaluation')} to get as far as ${behind.name} gets in ${budget}.`,
    Math.min(ours.finals.length, theirs.finals.length) < FEWEST_SEEDS && chance > 0.05
      ? `A verdict needs at least ${FEWEST_SEEDS} seeds of each, with different runs.`
      : `Equally good proposers would differ this much ${chance < 0.01 ? 'less than once' : counted(Math.round(100 * chance), 'time')} in 100.`,
  ]
    .filter(Boolean)
    .join(' ');
}
