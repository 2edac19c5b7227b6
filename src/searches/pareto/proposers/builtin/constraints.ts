import { canonicalKey } from '../../../../base/json';
import type { ProposalRequest } from '../proposer';
import { configOf, type Axis, type Site } from './surrogate/encoding';

/** The key that the site's config would have in the run's set of seen configs. */
export function keyOf({ state }: ProposalRequest, axes: readonly Axis[], site: Site): string {
  return canonicalKey(configOf(state.problem.parameters, axes, site));
}

/** The items whose sites meet the problem's constraints. They are all checked in one call to the sandbox. */
export async function withinConstraints<Item extends { readonly site: Site }>(
  request: ProposalRequest,
  axes: readonly Axis[],
  items: readonly Item[],
): Promise<readonly Item[]> {
  request.signal.throwIfAborted();
  const { parameters, constraints } = request.state.problem;
  if (constraints.length === 0 || items.length === 0) return items;
  const kept = await request.keepConstraints(items.map(({ site }) => configOf(parameters, axes, site)));
  return items.filter((_, index) => kept[index]);
}
