import { canonicalKey, own } from '../../../base/json';
import { density } from '../../../numeric/gaussian';
import { sum } from '../../../numeric/paired';
import { domainOf } from '../../../problem/parameters/table';
import type { Problem } from '../../../problem/schema';
import type { ValidCandidate } from '../../../run/candidate';
import { noiseAt, type Noise } from '../../../run/noise/state';
import type { RunState } from '../../../run/state/state';
import { axesOf, siteOf, type Site } from '../proposers/builtin/surrogate/encoding';
import type { KernelAxis } from '../proposers/builtin/surrogate/kernel';
import type { Residual } from '../proposers/builtin/surrogate/posterior';
import { fitRegression } from '../proposers/builtin/surrogate/regression';
import { scaled, scaleOf, unscaled } from '../proposers/builtin/surrogate/scales';
import { measuredValues, replicatesOf, scatterOf } from '../proposers/builtin/surrogate/scatter';
import { warped } from '../proposers/builtin/surrogate/objective/warp';

/** The estimated true value of one number of a candidate, and its standard error. */
export interface NumberEstimate {
  readonly value: number;
  readonly error: number;
}

/** The noise of one number, and its estimate for any candidate that has it. */
export interface Estimator {
  readonly noise: Noise[string];
  estimate(candidate: ValidCandidate): NumberEstimate;
}

/** With fewer candidates than this, a regression has nothing to add to their own measurements. */
const FEWEST_FOR_REGRESSION = 5;
/** The chance that a candidate lies at a cliff, where the forecast from the others is so many times less sure. */
const CLIFF_CHANCE = 0.02;
const CLIFF_WIDTH = 5;

/** Weighs each candidate's own measurements of a number against what a regression on the other candidates forecasts. */
export function estimatorOf(
  { problem, noise: before }: RunState,
  name: string,
  all: readonly ValidCandidate[],
  chosen: readonly ValidCandidate[],
): Estimator {
  const hasNumber = ({ means }: ValidCandidate): boolean => own(means, name) !== undefined;
  const [candidates, training] = [all.filter(hasNumber), chosen.filter(hasNumber)];
  const plain = meanEstimator(candidates, name, own(before ?? {}, name));
  if (training.length < FEWEST_FOR_REGRESSION) return plain;

  // A scale caps the outliers at its high end, so the good values must be the low ones.
  const sign = problem.objectives.some((one) => one.name === name && one.goal === 'max') ? -1 : 1;
  const valueOf = ({ means }: ValidCandidate): number => sign * (means[name] ?? NaN);
  const scale = scaleOf(candidates.map(valueOf));
  const scatter = scatterOf(candidates, training, name, scale);
  const { axes, siteFor, isOpaque } = layoutOf(problem);
  // Only replicates can tell noise from the effect of a value that the regression can't see into.
  if (!scatter || (isOpaque && scatter.replicates.length === 0)) return plain;
  const values = Float64Array.from(training, (candidate) => scaled(scale, valueOf(candidate)));
  const { exact, bend, centre, noise } = fitRegression(axes, training.map(siteFor), values, scatter);
  if (!noise) return plain;

  const unit = 2 * scale.half;
  const leftOut = exact.leftOut();
  const relative = noise.isProportional && !scatter.changesSign;
  const size = (noise.deviationAt(1) * unit) / (relative ? scatter.typical : 1);
  if (!Number.isFinite(size)) return plain;
  return {
    noise: { size, relative },
    estimate(candidate) {
      const measured = valueOf(candidate);
      const root = Math.sqrt(measuredValues(candidate, name).length);
      // The regression saw a far outlier only as its cap, so it can say nothing about it.
      if (measured - scale.best > unit * (1 + 1e-9)) {
        const error = (noise.deviationAt(Math.abs(measured) / scatter.typical) * unit) / root;
        return { value: sign * measured, error };
      }
      const index = training.indexOf(candidate);
      const y = scaled(scale, measured);
      const level = noise.levels[index] ?? y;
      const stretch = 1 + bend * level;
      const error = noise.deviationAt(scatter.magnitudeOf(level)) / root / stretch;
      const residual =
        leftOut[index] ?? exact.residualAt(siteFor(candidate), warped(y, bend) - centre, error);
      const { shift, deviation } = luckIn(residual, error);
      return { value: sign * unscaled(scale, y - shift * stretch), error: deviation * stretch * unit };
    },
  };
}

/**
 * How much of a residual is luck, given the standard error of the measured mean. A residual that is far too large
 * for luck is put down to a cliff, so the measured mean stands.
 */
function luckIn({ residual, deviation }: Residual, error: number): { shift: number; deviation: number } {
  const score = Math.min(30, Math.abs(residual) / deviation);
  const atCliff = (CLIFF_CHANCE * density(score / CLIFF_WIDTH)) / CLIFF_WIDTH;
  const cliff = atCliff / (atCliff + (1 - CLIFF_CHANCE) * density(score));
  const smoothShare = Math.min(1, (error * error) / (deviation * deviation));
  const cliffShare = smoothShare / (CLIFF_WIDTH * CLIFF_WIDTH);
  const share = cliff * cliffShare + (1 - cliff) * smoothShare;
  const disagreement = (smoothShare - cliffShare) * residual;
  const variance = error * error * (1 - share) + cliff * (1 - cliff) * disagreement * disagreement;
  return { shift: share * residual, deviation: Math.sqrt(variance) };
}

/** The surrogate's axes, and an unordered one for each parameter that it can't encode, such as a text. */
function layoutOf({ parameters }: Problem): {
  axes: KernelAxis[];
  siteFor: (candidate: ValidCandidate) => Site;
  isOpaque: boolean;
} {
  const axes = axesOf(parameters);
  const opaque = Object.entries(parameters).filter(([, parameter]) => !domainOf(parameter).encoding);
  const indexes = new Map<string, number>();
  const indexOf = (key: string): number => indexes.get(key) ?? indexes.set(key, indexes.size).size - 1;
  return {
    axes: [...axes, ...opaque.map(() => ({ ordered: false, levels: 1, isSwitch: false }))],
    siteFor: ({ config }) => [
      ...siteOf(axes, config),
      ...opaque.map(([name]) => indexOf(canonicalKey(own(config, name) ?? null))),
    ],
    isOpaque: opaque.length > 0,
  };
}

/** Takes each candidate's own mean as its estimate, and pools the replicates for the noise. Positive values scatter in proportion. */
function meanEstimator(
  candidates: readonly ValidCandidate[],
  name: string,
  before?: Noise[string],
): Estimator {
  const replicates = replicatesOf(candidates, name);
  const relative = candidates.every((one) => measuredValues(one, name).every((value) => value > 0));
  const sizes = replicates.map(({ deviation, magnitude }) => (relative ? deviation / magnitude : deviation));
  const largest = sizes.reduce((most, size) => Math.max(most, size), 0);
  const squares = sizes.map(
    (size, at) => (replicates[at]?.freedom ?? 0) * (size / largest) * (size / largest),
  );
  const size = largest && largest * Math.sqrt(sum(squares) / sum(replicates.map(({ freedom }) => freedom)));
  // After a change of set-up there may be no replicate yet, which does not make the number exact.
  const noise = replicates.length === 0 && before ? before : { size, relative };
  return {
    noise,
    estimate(candidate) {
      const value = candidate.means[name] ?? NaN;
      const count = measuredValues(candidate, name).length;
      return { value, error: noiseAt({ [name]: noise }, name, value) / Math.sqrt(count) };
    },
  };
}
