import { counted } from '../../base/wording';
import { usesModel } from '../../run/settings/proposers';
import type { PromptProblem } from './problem/schema';
import { evolutionSettingsOf, type PromptSettings } from './settings';

/** The most metric calls that one iteration takes: the parent and the child on a minibatch, and a validation. */
export function iterationCost({ dataset }: PromptProblem, settings: Partial<PromptSettings>): number {
  return (
    2 * Math.min(evolutionSettingsOf(settings).minibatch, dataset.train.length) + dataset.validation.length
  );
}

/** The seed's validation, some iterations, and the test of the seed and the best. */
export function budgetFor(
  problem: PromptProblem,
  settings: Partial<PromptSettings>,
  iterations = 10,
): number {
  const { validation, test } = problem.dataset;
  return validation.length + iterations * iterationCost(problem, settings) + 2 * test.length;
}

/** Why a prompt problem can't be run with these settings, or null if it can. */
export function objectionToEvolving(problem: PromptProblem, settings: PromptSettings): string | null {
  const { budget, proposer, maxCostUsd, price, taskPrice = price } = settings;
  const { validation, test } = problem.dataset;
  const least = budgetFor(problem, settings, 1);

  if (!usesModel(proposer))
    return `A prompt problem needs a model: the ${proposer} proposer can't write text.`;
  if (budget !== null && budget < least) {
    return `The budget must be at least ${counted(least, 'metric call')}: ${validation.length} to validate the seed, ${iterationCost(problem, settings)} for one iteration, and ${2 * test.length} to test the seed and the best. For fewer rows, set dataset.limit.`;
  }
  if (problem.steps && !taskPrice && (maxCostUsd ?? problem.maxCostPerRow)) {
    return "A limit in dollars needs the task model's price for input and output tokens.";
  }
  return null;
}
