import { LIMITS } from '../../../base/limits';
import {
  estimateCovering,
  spendingOf,
  UNBOUNDED,
  type Estimate,
  type ExpectedCalls,
  type Spending,
} from '../../../engine/estimate';
import { domainOf } from '../../../problem/parameters/table';
import type { Problem } from '../../../problem/schema';
import { chargeOf } from '../../../run/limits/ceilings';
import { usesModel } from '../../../run/settings/proposers';
import type { Settings } from '../../../run/settings/settings';
import type { Charge } from '../../../run/state/calls';
import { checksForNoise } from '../noise/check';
import { proposerNameFor } from '../proposers/table';
import { allCallSizes, type CallSizes } from './call-sizes';
import { GENERATION_SIZES, type Scenario } from './generation-size';

const SCENARIOS: readonly Scenario[] = [
  { valid: 1, measured: 1 },
  // Half of the proposals are refused for free. This takes most calls, since the budget lasts longest.
  { valid: 0.5, measured: 0.5 },
  // Half of the proposals fail while being measured. This takes most evaluations.
  { valid: 0.5, measured: 1 },
];

/**
 * What a run will take: from when nothing fails to when half of the proposals are wasted. Retries and
 * thinking come on top, as does the measuring again of a noisy run without a budget, and a time limit, a target or patience may end the run sooner.
 */
export function estimatePareto(problem: Problem, given: Omit<Settings, 'seed'>): Estimate {
  const settings = { ...given, seed: 0, proposer: proposerNameFor({ settings: given, problem }) };
  const { proposer, generations, budget, maxTokens, maxCostUsd, price } = settings;
  const unlimited = generations === null && budget === null;
  if (!usesModel(proposer)) {
    const spendings = SCENARIOS.map((scenario) => spendingIn(scenario, problem, settings));
    return { ...estimateCovering(spendings, settings, true), ...(unlimited && { evaluations: null }) };
  }
  const costsMoney = price !== null && price.input + price.output > 0;
  if (unlimited && maxTokens === null && (maxCostUsd === null || !costsMoney)) return UNBOUNDED;

  const spendings = allCallSizes(problem, settings).flatMap((sizes) =>
    SCENARIOS.flatMap((scenario) => {
      const whole = spendingIn(scenario, problem, settings, sizes);
      return cutAtCeilings(whole, chargeOf(sizes.reserved, price), problem, settings);
    }),
  );
  return estimateCovering(spendings, settings, price !== null);
}

/** What a run spends if no ceiling stops it: its seeds, its whole generations, and one that the budget cuts short. */
function spendingIn(scenario: Scenario, problem: Problem, settings: Settings, sizes?: CallSizes): Spending {
  const sizeOf = GENERATION_SIZES[settings.proposer];
  const repeats = problem.evaluator.repeats ?? 1;
  const affordable = Math.floor((settings.budget ?? Infinity) / repeats);
  const room = Math.min(affordable, spaceSize(problem), LIMITS.candidates);
  const seeds = Math.min(room, problem.seeds.length);
  const whole = sizeOf(settings.population, scenario, settings);
  const measured = Math.min(room - seeds, (settings.generations ?? Infinity) * whole.measured);
  const candidates = Math.ceil(seeds + measured) * repeats;
  const check = candidates > 0 && checksForNoise({ problem, settings }, seeds > 0) ? 1 : 0;
  const evaluations = Math.min(settings.budget ?? Infinity, candidates + check);
  if (!sizes) return spendingOf(evaluations, []);

  const wasteful = scenario.valid < 1;
  const { failureInsights, constraintGuide, performanceInsights, price } = settings;
  const roundsOf = (count: number, { rounds, batch, failures }: typeof whole): ExpectedCalls[] => [
    [count * rounds, sizes.proposal(batch), price],
    [wasteful && failureInsights ? count * rounds : 0, sizes.failureInsights(failures), price],
  ];
  const begun = Math.ceil(measured / whole.measured);
  const wantedLast = ((measured % whole.measured) * scenario.valid) / scenario.measured;
  return spendingOf(evaluations, [
    ...roundsOf(Math.floor(measured / whole.measured), whole),
    ...(wantedLast > 0 ? roundsOf(1, sizeOf(wantedLast, scenario, settings)) : []),
    [wasteful && begun > 0 ? whole.retries : 0, sizes.proposal(whole.batch), price],
    [wasteful && constraintGuide ? Math.min(begun, whole.guides) : 0, sizes.guide, price],
    [performanceInsights ? begun + Math.min(1, seeds) : 0, sizes.performance, price],
  ]);
}

/** A ceiling stops a run anywhere within one call's reservation of it, so this gives both ends of that stretch. */
function cutAtCeilings(whole: Spending, reserved: Charge, problem: Problem, settings: Settings): Spending[] {
  const shareLeaving = ({ tokens, costUsd }: Charge): number =>
    Math.min(
      ((settings.maxTokens ?? Infinity) - tokens) / whole.tokens,
      ((settings.maxCostUsd ?? Infinity) - costUsd) / whole.costUsd,
    );
  const earliest = shareLeaving(reserved);
  if (whole.calls === 0 || earliest >= 1) return [whole];
  const seeds = Math.min(whole.evaluations, problem.seeds.length * (problem.evaluator.repeats ?? 1));
  if (earliest < 0) return [spendingOf(seeds, [])];

  const latest = Math.min(1, shareLeaving({ tokens: 0, costUsd: 0 }));
  return [earliest, latest].map((share) => ({
    evaluations: seeds + Math.round((whole.evaluations - seeds) * share),
    calls: Math.ceil(whole.calls * share),
    tokens: whole.tokens * share,
    costUsd: whole.costUsd * share,
  }));
}

/** At most this many configs exist. Conditions and constraints may leave fewer. */
function spaceSize({ parameters }: Problem): number {
  return Object.values(parameters).reduce(
    (size, parameter) => size * (domainOf(parameter).encoding?.count ?? Infinity),
    1,
  );
}
