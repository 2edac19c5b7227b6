import { mean } from '../../../numeric/paired';
import { isValid } from '../../../run/candidate';
import { conversionOf, type Conversion } from '../../../run/setup/state';
import type { RunState } from '../../../run/state/state';
import { pairsBetween, type SetupPair } from './pairs';

type Line = Omit<Conversion, 'setup' | 'name'>;

/** A line with both a scale and an offset must fit this many times better, since few points fit such a line by chance. */
const BETTER_FIT = 10;
/** Between positive values, a line with an offset must miss the pairs by less than this share of their spread. */
const CLOSE_FIT = 0.02;
/** An evaluator may report any number of metrics, and the log keeps the conversions of only so many numbers. */
const MOST_NAMES = 200;

/**
 * The conversions from each earlier set-up to the present one. They are fitted to the candidates that were measured
 * under both, or else go by way of a set-up between the two.
 */
export function fitConversions(state: RunState): Conversion[] {
  const earlier = [...new Set(state.setupChanges.map(({ from }) => from))].sort((a, b) => b - a);
  const conversions: Conversion[] = [];
  for (const name of numberNames(state)) {
    for (const setup of earlier.filter((one) => one < state.setup)) {
      const onward = [
        { setup: state.setup, scale: 1, offset: 0, error: 0 },
        ...earlier.flatMap((later) => conversionOf(conversions, later, name) ?? []),
      ];
      const [line] = onward.flatMap((next) => {
        const first = lineThrough(pairsBetween(state, setup, next.setup, name));
        return first ? chained(first, next) : [];
      });
      if (line && Object.values(line).every(Number.isFinite)) conversions.push({ setup, name, ...line });
    }
  }
  return conversions;
}

function numberNames({ problem, candidates }: RunState): string[] {
  const measuredAgain = candidates.filter(isValid).filter(({ measurements }) => measurements.length > 1);
  const named = [...problem.objectives, ...(problem.requirements ?? [])].map(({ name }) => name);
  return [...new Set([...named, ...measuredAgain.flatMap(({ means }) => Object.keys(means))])].slice(
    0,
    MOST_NAMES,
  );
}

function chained(first: Line, then: Line): Line {
  return {
    scale: then.scale * first.scale,
    offset: then.scale * first.offset + then.offset,
    error: Math.abs(then.scale) * first.error + then.error,
  };
}

/**
 * A change of scale, as of units, or a constant shift, or both if the pairs clearly ask for that. Noise can make an
 * offset fit best by chance, which would press all old results into one value, so positive values lean to a scale.
 */
export function lineThrough(pairs: readonly Pick<SetupPair, 'before' | 'after'>[]): Line | null {
  if (pairs.length === 0) return null;
  const points = pairs.map(({ before, after }) => ({ x: mean(before), y: mean(after) }));
  const average = (term: (point: { x: number; y: number }) => number): number => mean(points.map(term));
  const lineOf = (scale: number, offset: number): Line => {
    const gapOf = ({ x, y }: { x: number; y: number }): number => scale * x + offset - y;
    return { scale, offset, error: Math.sqrt(average((point) => gapOf(point) * gapOf(point))) };
  };
  const [centreX, centreY] = [average(({ x }) => x), average(({ y }) => y)];
  const ratio = average(({ x, y }) => x * y) / average(({ x }) => x * x);
  const [scaled, shifted] = [lineOf(ratio, 0), lineOf(1, centreY - centreX)];
  const spread = Math.sqrt(average(({ x }) => (x - centreX) * (x - centreX)));
  const arePositive = ratio > 0 && points.every(({ x, y }) => x >= 0 && y >= 0);
  const isCredible = ({ scale, error }: Line): boolean =>
    !arePositive || error < CLOSE_FIT * Math.abs(scale) * spread;
  // One pair fits either, and other units are the likelier cause.
  const shifts = points.length > 1 && shifted.error < scaled.error && isCredible(shifted);
  const simple = Number.isFinite(ratio) && ratio !== 0 && !shifts ? scaled : shifted;

  const slope = average(({ x, y }) => (x - centreX) * (y - centreY)) / (spread * spread);
  const full = lineOf(slope, centreY - slope * centreX);
  const needsBoth = points.length >= 3 && slope !== 0 && BETTER_FIT * full.error < simple.error;
  return needsBoth && isCredible(full) ? full : simple;
}
