import { own } from '../../../../../base/json';
import { exp, log } from '../../../../../numeric/elementary';
import { mean, sum } from '../../../../../numeric/paired';
import { median, quantile } from '../../../../../numeric/statistics';
import { deviationOf } from '../../../../../numeric/student';
import { isValid, numbersOf, validOutcomes, type ValidCandidate } from '../../../../../run/candidate';
import { isNoisy } from '../../../../../run/noise/state';
import { ROUNDING } from '../../../../../run/state/fold-candidates';
import type { RunState } from '../../../../../run/state/state';
import type { Prior } from './kernel';
import type { Likelihood } from './posterior';
import type { Scale } from './scales';

/**
 * The noise in one measurement has a constant part, and a part in proportion to the value. Its two hyperparameters
 * are the log of its variance at a typical value, and the log odds of the proportional part there.
 */
export type NoiseHyperparameters = readonly [logVariance: number, logOdds: number];

/** The measurements of a candidate that has more than one. */
export interface Replicate {
  /** The absolute value of their mean. */
  readonly magnitude: number;
  readonly deviation: number;
  /** One less than their number. */
  readonly freedom: number;
}

/** What a regression needs to learn the noise of a number. Deviations are scaled, as the regression's values are. */
export interface Scatter {
  /** The magnitude that counts as 1 in the other fields. */
  readonly typical: number;
  /** The magnitude of a scaled value. */
  readonly magnitudeOf: (value: number) => number;
  /** The number of measurements behind each of the regression's values. */
  readonly counts: readonly number[];
  readonly replicates: readonly Replicate[];
  readonly changesSign: boolean;
}

const MOST_REPLICATES = 500;

/** The number's value in each valid measurement of the candidate. */
export function measuredValues({ measurements }: ValidCandidate, name: string): number[] {
  return validOutcomes(measurements).flatMap((outcome) => own(numbersOf(outcome), name) ?? []);
}

export function replicatesOf(candidates: readonly ValidCandidate[], name: string): Replicate[] {
  return candidates.flatMap((candidate) => {
    const values = candidate.measurements.length > 1 ? measuredValues(candidate, name) : [];
    if (values.length < 2) return [];
    // Dividing by the largest value keeps the squares finite.
    const largest = values.reduce((most, value) => Math.max(most, Math.abs(value)), Number.MIN_VALUE);
    const shares = values.map((value) => value / largest);
    const varies = values.some((value) => Math.abs(value - values[0]!) > ROUNDING * Math.abs(values[0]!));
    return {
      magnitude: largest * Math.abs(mean(shares)),
      deviation: varies ? largest * deviationOf(shares) : 0,
      freedom: values.length - 1,
    };
  });
}

/** The scatter of a number in the training set. It is undefined if the replicates agree, or if the means all do. */
export function scatterOf(
  candidates: readonly ValidCandidate[],
  training: readonly ValidCandidate[],
  name: string,
  { best, half }: Scale,
): Scatter | undefined {
  const replicates = replicatesOf(candidates, name);
  const isExact = replicates.length > 0 && replicates.every(({ deviation }) => deviation === 0);
  if (isExact || half === Infinity) return undefined;
  const means = training.map((candidate) => own(candidate.means, name) ?? 0);
  // The scale caps far outliers, so their noise is capped with them.
  const magnitudes = means.map((value) => Math.min(Math.abs(value), Math.abs(best) + 2 * half));
  const typical = median(magnitudes.filter((magnitude) => magnitude > 1e-9 * half)) || half;
  return {
    typical,
    magnitudeOf: (value) => (2 * Math.abs(best / 2 + value * half)) / typical,
    counts: training.map((candidate) => Math.max(1, measuredValues(candidate, name).length)),
    replicates: replicates.slice(-MOST_REPLICATES).map(({ magnitude, deviation, freedom }) => ({
      magnitude: magnitude / typical,
      deviation: deviation / 2 / half,
      freedom,
    })),
    changesSign: means.some((value) => value < 0) && means.some((value) => value > 0),
  };
}

/** The scatter of a number in a noisy run, and undefined in an exact one. */
export function scatterIn(
  state: RunState,
  training: readonly ValidCandidate[],
  name: string,
  scale: Scale,
): Scatter | undefined {
  return isNoisy(state) ? scatterOf(state.candidates.filter(isValid), training, name, scale) : undefined;
}

/** The variance of the noise at a magnitude, as a multiple of that at the typical one. */
export function varianceFactor(logOdds: number, magnitude: number): number {
  const odds = exp(logOdds);
  return (1 + odds * magnitude * magnitude) / (1 + odds);
}

/** The derivative of the log of `varianceFactor` in the log odds. */
function oddsSlope(logOdds: number, magnitude: number): number {
  const odds = exp(logOdds);
  return 1 / (1 + odds) - 1 / (1 + odds * magnitude * magnitude);
}

/**
 * Both priors are wide. The variance is expected near that of the replicates, or a little above it, since a few
 * replicates usually understate it. Noise is expected to be in proportion, unless the values change sign.
 */
export function noisePrior({ replicates, changesSign }: Scatter, values: Float64Array): Prior {
  const logOdds = changesSign ? -3 : 3;
  const { squares, freedom } = pooled(replicates, [0, logOdds]);
  const spread = Math.max(quantile(values, 0.75) - quantile(values, 0.25), 0.01) / 2;
  const logVariance = squares > 0 ? log(squares / freedom / (spread * spread)) + 1 / freedom : log(0.03);
  return { centres: Float64Array.of(Math.min(5, logVariance), logOdds), widths: Float64Array.of(3, 3) };
}

function pooled(
  replicates: readonly Replicate[],
  [logVariance, logOdds]: NoiseHyperparameters,
): { squares: number; freedom: number } {
  const squares = replicates.map(
    ({ magnitude, deviation, freedom }) =>
      (freedom * deviation * deviation) / varianceFactor(logOdds, magnitude),
  );
  return { squares: sum(squares) / exp(logVariance), freedom: sum(replicates.map(({ freedom }) => freedom)) };
}

/** The noise's part in a regression's likelihood. Variances are in units of the kernel's amplitude squared. */
export interface NoiseTerms {
  /** The variance of each warped value. */
  readonly variances: Float64Array;
  readonly replicates: { readonly squares: number; readonly freedom: number };
  /** The part of the replicates' negative log likelihood that does not depend on the amplitude. */
  readonly value: number;
  /** The derivatives of the whole negative log likelihood, in the noise's hyperparameters and in the bend. */
  slopes(likelihood: Likelihood): { logVariance: number; logOdds: number; bend: number };
}

/** The noise of each value is taken at its `level`, which is a guess at its true value. */
export function noiseTerms(
  { magnitudeOf, counts, replicates }: Scatter,
  levels: Float64Array,
  bend: number,
  hyperparameters: NoiseHyperparameters,
): NoiseTerms {
  const [logVariance, logOdds] = hyperparameters;
  const varianceAt = (magnitude: number): number => exp(logVariance) * varianceFactor(logOdds, magnitude);
  // The warp divides a small error at y by 1 + bend · y.
  const variances = levels.map(
    (y, index) => varianceAt(magnitudeOf(y)) / counts[index]! / ((1 + bend * y) * (1 + bend * y)),
  );
  return {
    variances,
    replicates: pooled(replicates, hyperparameters),
    value: sum(replicates.map(({ magnitude, freedom }) => 0.5 * freedom * log(varianceAt(magnitude)))),
    slopes({ amplitude, varianceSlopes }) {
      const slopes = { logVariance: 0, logOdds: 0, bend: 0 };
      const add = (slope: number, magnitude: number): void => {
        slopes.logVariance += slope;
        slopes.logOdds += slope * oddsSlope(logOdds, magnitude);
      };
      levels.forEach((y, index) => {
        const slope = varianceSlopes[index]! * variances[index]!;
        add(slope, magnitudeOf(y));
        slopes.bend -= (2 * slope * y) / (1 + bend * y);
      });
      for (const { magnitude, deviation, freedom } of replicates) {
        const ratio = deviation / amplitude;
        add(0.5 * freedom * (1 - (ratio * ratio) / varianceAt(magnitude)), magnitude);
      }
      return slopes;
    },
  };
}
