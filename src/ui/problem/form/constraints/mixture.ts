import { ignoringErrors } from '../../../../base/errors';
import { isRecord, mapValues, type Raw } from '../../../../base/json';
import { rounded } from '../../../../base/wording';
import { sum } from '../../../../numeric/paired';
import { coerceProblem } from '../../../../problem/checking/coerce';
import { referenceTo } from '../../../../problem/constraints';
import { linearConstraintOf } from '../../../../problem/linear/recognition';
import { domainOf, parameterSchema } from '../../../../problem/parameters/table';
import type { Parameters } from '../../../../problem/schema';

/** Parameters that add up to a total. */
export interface Mixture {
  readonly parts: readonly string[];
  readonly relation: '===' | '<=';
  readonly total: number;
}

/** The sound parameters of an unchecked problem that are numbers, and so can be parts of a mixture. */
export function numericParameters(raw: Raw): Parameters {
  const { parameters } = coerceProblem({ parameters: raw.parameters });
  return mapValues(isRecord(parameters) ? parameters : {}, (declaration) => {
    const parameter = parameterSchema.safeParse(declaration).data;
    return parameter && (domainOf(parameter).range ?? domainOf(parameter).choices?.numeric)
      ? parameter
      : undefined;
  });
}

/** The mixture that a constraint states, or null if it says anything else. */
export function mixtureIn(constraint: string, parameters: Parameters): Mixture | null {
  const linear = ignoringErrors(() => linearConstraintOf(constraint, parameters));
  if (!linear || linear.isStrict) return null;
  const { terms, low, high } = linear;
  // A mixture counts an inactive part as 0, where a constraint without a guard would not apply.
  const isSum = terms.every(
    ({ name, coefficient, isOptional }) => coefficient === 1 && (isOptional || !parameters[name]?.when),
  );
  if (!isSum || (low !== high && low !== -Infinity)) return null;
  return { parts: terms.map(({ name }) => name), relation: low === high ? '===' : '<=', total: high };
}

export function constraintFor({ parts, relation, total }: Mixture, parameters: Parameters): string {
  const terms = parts.map((name) =>
    parameters[name]?.when ? `(${referenceTo(name)} ?? 0)` : referenceTo(name),
  );
  return `${terms.join(' + ')} ${relation} ${total}`;
}

/** A first guess: the parameters that look like shares or percentages, or else all, with a total that they can reach. */
export function likelyMixture(parameters: Parameters): Mixture {
  const ranges = Object.entries(parameters).map(([name, parameter]) => {
    const { range, choices } = domainOf(parameter);
    const [low, high] = [range?.low ?? choices?.sorted[0], range?.high ?? choices?.sorted.at(-1)];
    return { name, low: Number(low), high: Number(high) };
  });
  for (const total of [1, 100]) {
    const parts = ranges.filter(({ low, high }) => low >= 0 && high <= total);
    const isReachable =
      sum(parts.map(({ low }) => low)) < total && sum(parts.map(({ high }) => high)) > total;
    if (isReachable) return { parts: parts.map(({ name }) => name), relation: '===', total };
  }
  const total = rounded(sum(ranges.map(({ low, high }) => (low + high) / 2)), 2);
  return { parts: Object.keys(parameters), relation: '<=', total };
}
