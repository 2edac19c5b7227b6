import { counted } from '../../base/wording';
import { roomInBudget } from '../../run/limits/budget';
import { ceilingPassedBy } from '../../run/limits/ceilings';
import { RunStop } from '../../run/limits/stop';
import { usesModel } from '../../run/settings/proposers';
import type { PromptProblem } from './problem/schema';
import { evolutionSettingsOf, type PromptSettings } from './settings';
import { idsOf, SEED, unscored, type PromptRun } from './state/state';

/** A forecast allows this much more for each row, since rows cost more as prompts grow. */
export const MARGIN = 1.5;

/** The most metric calls that one iteration takes: the parent and the child on a minibatch, and a validation. */
export function iterationCost({ dataset }: PromptProblem, settings: Partial<PromptSettings>): number {
  const minibatch = Math.min(evolutionSettingsOf(settings).minibatch, dataset.train.length);
  return 2 * minibatch + dataset.validation.length;
}

/** The budget for the seed's validation, so many iterations, and the test of the seed and the best. */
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

/** The metric calls that are held back for the test: of the seed, unless it has been tested, and of the best. */
export function testReserve({ evolution }: PromptRun): number {
  const rows = idsOf(evolution.problem, 'test');
  return rows.length + (evolution.prompts.length > 0 ? unscored(evolution, SEED, rows) : rows).length;
}

/** The metric calls that the search may still make. */
export function roomToSearch(run: PromptRun): number {
  return roomInBudget(run.state) - testReserve(run);
}

export function budgetStop({ state }: PromptRun): RunStop {
  const budget = counted(state.settings.budget ?? 0, 'metric call');
  return new RunStop('budget', `The budget of ${budget} has no room for another iteration.`);
}

/** The stop for a ceiling that has no room for so many metric calls and then the test, going by the run so far. */
export function lackOfRoom(run: PromptRun, calls: number): RunStop | null {
  if (roomToSearch(run) < calls) return budgetStop(run);
  const growth = 1 + (MARGIN * (calls + testReserve(run))) / Math.max(1, run.state.evaluations);
  const ceiling = ceilingPassedBy(run.state, growth);
  const name = ceiling === 'tokens' ? 'token' : ceiling;
  return ceiling && new RunStop(ceiling, `The ${name} limit has no room for another iteration and the test.`);
}
