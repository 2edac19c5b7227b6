import type { Estimate, Range } from '../engine/estimate';
import { sum } from '../numeric/paired';
import { factsOf } from '../problem/evaluators/kinds';
import type { Problem } from '../problem/schema';
import { freeFormParameters } from '../problem/space';
import type { ProposerName } from '../run/settings/proposers';
import type { Settings } from '../run/settings/settings';
import { estimateRun } from '../searches/run';

/** Why two proposers can't be compared on this problem, or null if they can. */
export function objectionToComparing(problem: Problem): string | null {
  if (freeFormParameters(problem.parameters).length > 0)
    return 'Only a model can propose text or structure, so there is nothing to compare it with.';
  return factsOf(problem.evaluator).byHand
    ? 'A problem that is measured by hand would need hundreds of your measurements.'
    : null;
}

/**
 * The runs of a comparison, seed by seed, so that one which is cut short has as many of each proposer. Nothing
 * but the budget ends them, apart from any ceilings on a model's spending.
 */
export function runsToCompare(
  base: Settings & { readonly budget: number },
  against: ProposerName,
  seeds: number,
): Settings[] {
  const shared = {
    ...base,
    generations: null,
    targets: null,
    patience: null,
    maxSeconds: null,
    stopOnFailure: false,
  };
  return Array.from({ length: seeds }, (_, index) =>
    [base.proposer, against].map((proposer) => ({ ...shared, proposer, seed: base.seed + index })),
  ).flat();
}

export function estimateRuns(problem: Problem, runs: readonly Settings[]): Estimate {
  const known = new Map<string, Estimate>();
  const estimates = runs.map((settings) => {
    const key = `${settings.proposer} ${settings.budget}`;
    const estimate = known.get(key) ?? estimateRun(problem, settings);
    known.set(key, estimate);
    return estimate;
  });
  const total = (field: Exclude<keyof Estimate, 'unit'>): Range | null => {
    const ranges = estimates.flatMap((estimate) => estimate[field] ?? []);
    return ranges.length < estimates.length
      ? null
      : { low: sum(ranges.map(({ low }) => low)), high: sum(ranges.map(({ high }) => high)) };
  };
  return {
    evaluations: total('evaluations'),
    calls: total('calls'),
    tokens: total('tokens'),
    costUsd: total('costUsd'),
  };
}
