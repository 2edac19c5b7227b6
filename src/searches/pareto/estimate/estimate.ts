import { LIMITS } from '../../../base/limits';
import {
  estimateCovering,
  spendingOf,
  UNBOUNDED,
  type Estimate,
  type Spending,
} from '../../../engine/estimate';
import { hasCode } from '../../../problem/code/files';
import { domainOf } from '../../../problem/parameters/table';
import type { Problem } from '../../../problem/schema';
import { seedsOf } from '../../../problem/space';
import { chargeOf } from '../../../run/limits/ceilings';
import { isByChat } from '../../../run/settings/chat';
import { usesModel } from '../../../run/settings/proposers';
import type { Settings } from '../../../run/settings/settings';
import { checksForNoise } from '../noise/check';
import { proposerNameFor } from '../proposers/table';
import { allCallSizes, type CallSize } from './call-sizes';
import { codeCallSizes, codeCourse } from './code';
import { COURSES, type Course, type Scenario } from './course';

const SCENARIOS: readonly Scenario[] = [
  { valid: 1, measured: 1 },
  // Half of the proposals are refused for free. This takes most calls, since the budget lasts longest.
  { valid: 0.5, measured: 0.5 },
  // Half of the proposals fail while being measured. This takes most evaluations.
  { valid: 0.5, measured: 1 },
];

/**
 * What a run will take: from when nothing fails to when half of the proposals are wasted. Retries
 * come on top, as does the measuring again of a noisy run without a budget, and a time limit, a target or patience may end the run sooner.
 */
export function estimatePareto(problem: Problem, given: Omit<Settings, 'seed'>): Estimate {
  if (!isByChat(given)) return estimateWith(problem, given);
  const estimate = estimateWith(problem, { ...given, maxTokens: null, maxCostUsd: null, price: null });
  return { ...estimate, tokens: null, byChat: true };
}

function estimateWith(problem: Problem, given: Omit<Settings, 'seed'>): Estimate {
  const settings = { ...given, seed: 0, proposer: proposerNameFor({ settings: given, problem }) };
  const { proposer, generations, budget, maxTokens, maxCostUsd, price } = settings;
  const unlimited = generations === null && budget === null;
  const costsMoney = price !== null && price.input + price.output > 0;
  const hasCeiling = maxTokens !== null || (maxCostUsd !== null && costsMoney);
  if (usesModel(proposer) && unlimited && !hasCeiling) return UNBOUNDED;

  const repeats = problem.evaluator.repeats ?? 1;
  const check = checksForNoise({ problem, settings }, seedsOf(problem).length > 0) ? 1 : 0;
  // A budget of one or two evaluations is too small for the check for noise.
  const affordable = Math.floor(((budget ?? Infinity) - ((budget ?? Infinity) > 2 ? check : 0)) / repeats);
  const room = Math.min(affordable, spaceSize(problem), LIMITS.candidates);
  const seeds = Math.min(room, seedsOf(problem).length);
  const evaluationsFor = (measured: number): number =>
    seeds + measured > 0 ? Math.min(budget ?? Infinity, Math.ceil(seeds + measured) * repeats + check) : 0;
  const isCode = hasCode(problem.parameters);
  const courses = SCENARIOS.map((scenario) =>
    isCode
      ? codeCourse(problem, room - seeds, scenario, { ...given, seed: 0 })
      : COURSES[proposer](room - seeds, scenario, settings),
  );
  if (!usesModel(proposer)) {
    const spendings = courses.map(({ measured }) => spendingOf(evaluationsFor(measured), []));
    return { ...estimateCovering(spendings, settings, true), ...(unlimited && { evaluations: null }) };
  }

  const spendings = (isCode ? codeCallSizes : allCallSizes)(problem, settings).flatMap((sizeOf) =>
    courses.map((course): Spending => {
      const { measured, ...spent } = follow(
        course,
        (results, count) => sizeOf(seeds + results, count),
        settings,
      );
      return { ...spent, evaluations: evaluationsFor(measured) };
    }),
  );
  return {
    ...estimateCovering(spendings, settings, price !== null),
    ...(settings.effort && { withThinking: true }),
  };
}

/** Adds up the calls of a course, until one's reservation does not fit under a ceiling. */
function follow(
  course: Course,
  sizeOf: CallSize,
  { maxTokens, maxCostUsd, price }: Settings,
): Omit<Spending, 'evaluations'> & { measured: number } {
  const spent = { calls: 0, tokens: 0, costUsd: 0 };
  for (const { after, count } of course.calls) {
    const size = sizeOf(after, count);
    const [used, reserved] = [chargeOf(size.used, price), chargeOf(size.reserved, price)];
    if (
      spent.tokens + reserved.tokens > (maxTokens ?? Infinity) ||
      spent.costUsd + reserved.costUsd > (maxCostUsd ?? Infinity)
    )
      return { ...spent, measured: after };
    spent.calls += 1;
    spent.tokens += used.tokens;
    spent.costUsd += used.costUsd;
  }
  return { ...spent, measured: course.measured };
}

/** At most this many configs exist. Conditions and constraints may leave fewer. */
function spaceSize({ parameters }: Problem): number {
  return Object.values(parameters).reduce(
    (size, parameter) => size * (domainOf(parameter).encoding?.count ?? Infinity),
    1,
  );
}
