import { LIMITS } from '../../../base/limits';
import type { Reservation } from '../../../models/call';
import { domainOf } from '../../../problem/parameters/table';
import type { Problem } from '../../../problem/schema';
import { costOf } from '../../../run/limits/ceilings';
import { isHybrid, type Settings } from '../../../run/settings/settings';
import type { CallSize, CallSizes } from './call-sizes';

/** Nothing fails, or half of the proposals are refused for free, or half fail while being measured. */
export type Luck = 'flawless' | 'refused' | 'failing';

export interface Tally {
  readonly evaluations: number;
  readonly calls: number;
  readonly tokens: number;
  readonly costUsd: number;
}

type Step = { readonly evaluations: number } | CallSize;

/**
 * What the loop spends, by its arithmetic alone. A ceiling stops a run anywhere within one reservation of
 * it, so then there are two tallies, one for each end. Without sizes there are no calls.
 */
export function rehearse(problem: Problem, settings: Settings, luck: Luck, sizes: CallSizes | null): Tally[] {
  const amounts = (call: Reservation): [number, number] => [
    call.inputTokens + call.outputTokens,
    costOf(call, settings.price),
  ];
  const [maxTokens, maxCost] = [settings.maxTokens ?? Infinity, settings.maxCostUsd ?? Infinity];
  let [evaluations, calls, tokens, costUsd] = [0, 0, 0, 0];
  for (const step of stepsOf(problem, settings, luck, sizes)) {
    if ('evaluations' in step) {
      evaluations += step.evaluations;
      continue;
    }
    const [heldTokens, heldCost] = amounts(step.reserved);
    if (tokens + heldTokens > maxTokens || costUsd + heldCost > maxCost) {
      const scaled = (by: number): Tally => ({
        ...{ evaluations, calls },
        tokens: Math.min(maxTokens, tokens * by),
        costUsd: Math.min(maxCost, costUsd * by),
      });
      if (calls === 0) return [scaled(1)];
      return [
        scaled(Math.max(0, Math.min((maxTokens - heldTokens) / tokens, (maxCost - heldCost) / costUsd))),
        scaled(Math.min(maxTokens / tokens, maxCost / costUsd)),
      ];
    }
    const [usedTokens, usedCost] = amounts(step.used);
    calls += 1;
    tokens += usedTokens;
    costUsd += usedCost;
  }
  return [{ evaluations, calls, tokens, costUsd }];
}

function* stepsOf(
  problem: Problem,
  settings: Settings,
  luck: Luck,
  sizes: CallSizes | null,
): Generator<Step> {
  const { population, batchSize, repairRounds, generations, budget } = settings;
  const repeats = problem.evaluator.repeats ?? 1;
  const validShare = luck === 'flawless' ? 1 : 0.5;
  const measuredShare = luck === 'refused' ? 0.5 : 1;
  const room = Math.min(Math.floor((budget ?? Infinity) / repeats), spaceSize(problem), LIMITS.candidates);
  let measured = 0;
  const measure = (count: number): Step => {
    const before = Math.ceil(measured);
    measured = Math.min(room, measured + count);
    return { evaluations: (Math.ceil(measured) - before) * repeats };
  };
  const review = sizes && settings.performanceInsights ? [sizes.performance] : [];

  if (problem.seeds.length > 0 && room > 0) {
    yield measure(problem.seeds.length);
    yield* review;
  }
  // A proposer without calls sets its own pace, so its generation counts as one round of all its tries.
  const tries = (repairRounds + 1) * Math.max(batchSize, population);
  for (let generation = 1; generation <= (generations ?? Infinity) && measured < room; generation++) {
    if (sizes && isHybrid({ settings, problem })) {
      yield* hybridGeneration(settings, sizes, luck, measured === 0);
      yield measure(luck === 'failing' ? 2 * population : population);
      yield* review;
      continue;
    }
    let lacking = population;
    for (let round = 0; round <= (sizes ? repairRounds : 0) && lacking > 0 && measured < room; round++) {
      const count = sizes ? Math.min(batchSize, Math.ceil(lacking)) : Math.min(tries, lacking / validShare);
      if (sizes) yield (measured === 0 ? sizes.opening : sizes.proposal)(count);
      yield measure(count * measuredShare);
      lacking -= count * validShare;
      if (!sizes || luck === 'flawless') continue;
      if (settings.failureInsights) yield sizes.failureInsights(Math.ceil(count / 2));
      // The guide is rewritten only after a round that beats its own, which a batch's size allows so often.
      if (settings.constraintGuide && round === 0 && generation <= Math.ceil(count / 2) + 1)
        yield sizes.guide;
    }
    yield* review;
  }
}

/** One call for candidates, or two while nothing is valid, and the failures are read once. */
function* hybridGeneration(
  settings: Settings,
  sizes: CallSizes,
  luck: Luck,
  first: boolean,
): Generator<Step> {
  const { batchSize, population, failureInsights, constraintGuide } = settings;
  yield (first ? sizes.opening : sizes.proposal)(batchSize);
  if (luck === 'flawless') return;
  if (first) yield sizes.opening(batchSize);
  if (failureInsights)
    yield sizes.failureInsights(luck === 'failing' ? population : Math.ceil(batchSize / 2));
  if (constraintGuide) yield sizes.guide;
}

/** At most this many configs exist. Conditions and constraints may leave fewer. */
function spaceSize({ parameters }: Problem): number {
  return Object.values(parameters).reduce(
    (size, parameter) => size * (domainOf(parameter).encoding?.count ?? Infinity),
    1,
  );
}
