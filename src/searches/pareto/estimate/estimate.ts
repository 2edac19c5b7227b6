import type { Estimate, Range } from '../../../engine/estimate';
import type { Problem } from '../../../problem/schema';
import { usesModel } from '../../../run/settings/proposers';
import type { Settings } from '../../../run/settings/settings';
import { allCallSizes } from './call-sizes';
import { rehearse, type Luck, type Tally } from './rehearsal';

const NONE: Range = { low: 0, high: 0 };

/** A failed evaluation costs most in evaluations. A refused config costs most in calls, as the budget lasts longer. */
const LUCKS: readonly Luck[] = ['flawless', 'refused', 'failing'];

/**
 * What a run will take: from when nothing fails to when half of the proposals are wasted. Retries and
 * thinking come on top, and a time limit, a target or patience may end the run sooner.
 */
export function estimatePareto(problem: Problem, given: Omit<Settings, 'seed'>): Estimate {
  const settings = { ...given, seed: 0 };
  const { proposer, generations, budget, maxTokens, maxCostUsd, price } = settings;
  const paid = usesModel(proposer);
  const ceiling = paid && (maxTokens !== null || (maxCostUsd !== null && costsMoney(settings)));
  if (generations === null && budget === null && !ceiling) {
    const usage = paid ? null : NONE;
    return { evaluations: null, calls: usage, tokens: usage, costUsd: usage };
  }
  const sizes = paid ? allCallSizes(problem, settings) : [null];
  const tallies = sizes.flatMap((size) => LUCKS.flatMap((luck) => rehearse(problem, settings, luck, size)));
  const range = (field: keyof Tally, round = Math.round): Range => {
    const values = tallies.map((tally) => round(tally[field]));
    return { low: Math.min(...values), high: Math.max(...values) };
  };
  return {
    evaluations: range('evaluations'),
    calls: range('calls'),
    tokens: range('tokens'),
    costUsd: paid && !price ? null : range('costUsd', Number),
  };
}

function costsMoney({ price }: Settings): boolean {
  return price !== null && price.input + price.output > 0;
}
