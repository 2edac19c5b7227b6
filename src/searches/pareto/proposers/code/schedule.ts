import { mapValues } from '../../../../base/json';
import { domainOf } from '../../../../problem/parameters/table';
import type { Problem } from '../../../../problem/schema';
import { freeFormParameters } from '../../../../problem/space';
import type { Settings } from '../../../../run/settings/settings';

/** The parameters that the surrogate tunes. There are none if any of them is text or structure. */
export function tunedParameters({ parameters }: Problem): Problem['parameters'] {
  const others = mapValues(parameters, (parameter) => (domainOf(parameter).code ? undefined : parameter));
  return freeFormParameters(others).length > 0 ? {} : others;
}

/** The most candidates that are tuned between two calls. A question to a chat costs a person a minute. */
export function tunedPerCall(
  problem: Problem,
  { proposer, chat }: Pick<Settings, 'proposer' | 'chat'>,
): number {
  if (proposer !== 'hybrid' || Object.keys(tunedParameters(problem)).length === 0) return 0;
  return chat ? 8 : 4;
}
