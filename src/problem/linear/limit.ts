import { own } from '../../base/json';
import type { Problem } from '../schema';
import { partsOf, type LinearConstraint } from './recognition';
import { variableOf } from './variables';

/**
 * The lowest or highest value that the linear constraints leave to a parameter, whatever its own range. Each constraint
 * is read alone, so together they may leave less. It is infinite if none of them sets a limit.
 */
export function linearLimit({ parameters, constraints }: Problem, name: string, end: 'low' | 'high'): number {
  const outward = end === 'low' ? -1 : 1;
  const reachIn = ({ terms, low, high }: LinearConstraint): number => {
    const coefficient = terms.find((term) => term.name === name)?.coefficient;
    if (!coefficient) return Infinity;
    const sign = outward * Math.sign(coefficient);
    const leastOfOthers = terms
      .filter((term) => term.name !== name)
      .map((term) => {
        const parameter = own(parameters, term.name);
        // The constraint may not apply at all while a parameter is inactive.
        const variable = parameter && !parameter.when ? variableOf(parameter) : null;
        const factor = sign * term.coefficient;
        return variable ? Math.min(factor * variable.low, factor * variable.high) : -Infinity;
      });
    const room = leastOfOthers.reduce((left, least) => left - least, sign > 0 ? high : -low);
    return room / Math.abs(coefficient);
  };
  return outward * Math.min(...constraints.flatMap((text) => partsOf(text, parameters).linear).map(reachIn));
}
