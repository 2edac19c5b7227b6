import { own } from '../../../../../base/json';
import { randomFrom } from '../../../../../numeric/random';
import { faultsIn, normaliseConfig } from '../../../../../problem/config';
import { polytopeOf } from '../../../../../problem/linear/polytope';
import { variableOf } from '../../../../../problem/linear/variables';
import type { Problem } from '../../../../../problem/schema';
import type { Proposal } from '../../../../../run/candidate';

/** A value may move by this share of its range, or a rounding error more. */
const LARGEST_MOVE = 0.05 * (1 + 1e-9);

export const ADJUSTED = '(Computed: the values were adjusted slightly, so that they add up.)';

/** Models are poor at making many numbers add up, so a candidate that nearly meets an equality is moved onto it. */
export function addingUp(proposal: Proposal, { parameters, constraints }: Problem): Proposal {
  const polytope = polytopeOf(parameters, constraints);
  const given = normaliseConfig(parameters, proposal.config);
  if (faultsIn(parameters, given).length > 0 || !polytope.missesEquality(given)) return proposal;
  const config = polytope.nearest(given, randomFrom('sums'));
  const isNear = [...polytope.names].every((name) => {
    const [from, to] = [Number(own(given, name) ?? 0), Number(own(config, name) ?? 0)];
    const parameter = own(parameters, name);
    return Math.abs(to - from) <= LARGEST_MOVE * ((parameter && variableOf(parameter)?.spanAt(from)) ?? 0);
  });
  if (!isNear || !polytope.contains(config)) return proposal;
  return { ...proposal, config, reason: [proposal.reason, ADJUSTED].filter(Boolean).join(' ') };
}
