import { rounded } from '../../base/wording';
import type { Fault } from '../checking/faults';
import type { Problem } from '../schema';
import { polytopeOf } from './polytope';
import { partsOf } from './recognition';
import { reachOf } from './system';
import { variableOf } from './variables';

/** Warns of linear constraints that no config seems to meet, while all of their parameters are active. */
export function unreachableConstraints({ parameters, constraints }: Problem): Fault[] {
  const isUnmet = (texts: readonly string[]): boolean => {
    const polytope = polytopeOf(parameters, texts);
    return polytope.names.size > 0 && polytope.examples().length === 0;
  };
  if (!isUnmet(constraints)) return [];
  const index = constraints.findIndex((text) => isUnmet([text]));
  if (index < 0)
    return [
      {
        path: ['constraints'],
        message: 'seem to rule each other out: no config was found that meets them all',
      },
    ];

  const [only, second] = partsOf(constraints[index]!, parameters).linear;
  const path = ['constraints', index];
  if (!only || second) return [{ path, message: 'seems impossible: no config was found that meets it' }];
  const variables = only.terms.map(({ name }) => variableOf(parameters[name]!)!);
  const row = {
    indices: [...variables.keys()],
    coefficients: only.terms.map(({ coefficient }) => coefficient),
  };
  const { least, most } = reachOf(row, variables);
  const message =
    least < only.high && most > only.low
      ? 'seems impossible: no values on the steps of its parameters were found that meet it'
      : `can't be met: within their ranges, its terms add up to between ${rounded(least, 12)} and ${rounded(most, 12)}`;
  return [{ path, message }];
}
