import { canonicalKey, own } from '../../../base/json';
import { memoise } from '../../../base/memoise';
import { cholesky, dot, emptyTriangle, inverse, solve, type Triangle } from '../../../numeric/cholesky';
import { centredRanks } from '../../../numeric/statistics';
import type { Parameter } from '../../../problem/parameters/table';
import { domainOf } from '../../../problem/parameters/table';
import type { Config } from '../../../problem/schema';
import type { Response } from './responses';

/** In standard deviations of the response's ranks. */
export interface Effect {
  readonly size: number;
  readonly error: number;
}

/** One parameter's part in a model of the ranks as a sum of one effect for each parameter. */
interface Component {
  readonly name: string;
  /** How alike each two results are in this parameter, from 0 to 1. */
  readonly likeness: Triangle;
  readonly variance: number;
}

const FITTING_STEPS = 6;
/** The share of the variance that is always put down to noise and to interactions. */
const LEAST_NOISE = 0.03;
/** The error is estimated as if this many more results had shown the expected scatter. */
const PRIOR_RESULTS = 2;
const MEAN_VARIANCE = 10;

/**
 * The slope of the response's ranks on a contrast in one parameter, by generalised least squares. A search moves many
 * parameters together, so each of the others is a random effect, which takes what it can explain. Noise and
 * interactions are left in the error.
 */
export function adjustedEffect(response: Response, parameter: string, contrast: readonly number[]): Effect {
  const { ranks, components, noise } = additiveModel(response);
  const others = components.filter(({ name }) => name !== parameter);
  const covariance = covarianceOf(others, noise, ranks.length);
  // The results in which the parameter is inactive have a level of their own.
  covariance.forEach((row, one) => {
    for (let other = 0; other <= one; other++)
      if (Number.isNaN(contrast[one]) && Number.isNaN(contrast[other])) row[other]! += MEAN_VARIANCE;
  });
  const factor = cholesky(covariance);
  const column = Float64Array.from(contrast, (value) => value || 0);
  const weights = solve(factor, column);
  const precision = dot(weights, column);
  const size = dot(weights, ranks) / precision;
  const unexplained = Math.max(0, dot(ranks, solve(factor, ranks)) - size * size * precision);
  const scatter = (unexplained + PRIOR_RESULTS) / (ranks.length - 2 + PRIOR_RESULTS);
  return { size, error: Math.sqrt(scatter / precision) };
}

/** Fits the variance of each parameter's effect, by fixed-point steps on the likelihood. */
const additiveModel = memoise(({ parameters, configs, values }: Response) => {
  const count = values.length;
  const ranks = centredRanks(values).map((rank) => (rank * Math.sqrt(12)) / count);
  const entries = Object.entries(parameters);
  let noise = 0.3;
  let components = entries.map(([name, parameter]): Component => ({
    name,
    likeness: likenessIn(name, parameter, configs),
    variance: 1.5 / entries.length,
  }));
  const identity = emptyTriangle(count).map((row, index) => row.fill(1, index));
  for (let step = 0; step < FITTING_STEPS; step++) {
    const factor = cholesky(covarianceOf(components, noise, count));
    const [weights, precision] = [solve(factor, ranks), inverse(factor)];
    const growthOf = (likeness: Triangle): number => {
      let [seen, expected] = [1e-9, 1e-9];
      likeness.forEach((row, index) => {
        const [weight, self] = [weights[index]!, row[index]!];
        seen += weight * (2 * dot(row, weights, index) + self * weight);
        expected += 2 * dot(row, precision[index]!, index) + self * precision[index]![index]!;
      });
      return Math.sqrt(Math.max(0, seen / expected));
    };
    components = components.map((one) => ({ ...one, variance: one.variance * growthOf(one.likeness) }));
    noise = Math.max(LEAST_NOISE, noise * growthOf(identity));
  }
  return { ranks, components, noise };
});

function covarianceOf(components: readonly Component[], noise: number, count: number): Float64Array[] {
  return emptyTriangle(count).map((row, index) => {
    row.fill(MEAN_VARIANCE)[index]! += noise;
    for (const { likeness, variance } of components) {
      const alike = likeness[index]!;
      for (let other = 0; other <= index; other++) row[other]! += variance * alike[other]!;
    }
    return row;
  });
}

/** Numbers are alike as far as their ranks are close, and other values only if they are equal. */
function likenessIn(name: string, parameter: Parameter, configs: readonly Config[]): Triangle {
  const { range, choices } = domainOf(parameter);
  const values = configs.map((config) => own(config, name));
  const keys = values.map((value) => (value === undefined ? '' : canonicalKey(value)));
  const isOrdered = range !== undefined || choices?.numeric;
  const ranks = isOrdered
    ? centredRanks(values.map((value) => (typeof value === 'number' ? value : NaN)))
    : null;
  return emptyTriangle(configs.length).map((row, one) => {
    for (let other = 0; other <= one; other++) {
      const isApart = !ranks || keys[one] === '' || keys[other] === '';
      row[other] = isApart
        ? Number(keys[one] === keys[other])
        : 1 - Math.abs(ranks[one]! - ranks[other]!) / configs.length;
    }
    return row;
  });
}
