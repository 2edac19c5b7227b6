import type { Model } from '../src/models/model';
import { normal, randomFrom, sample, type Random } from '../src/numeric/random';
import { minimaxOrder } from '../src/pareto/minimax';
import type { Config } from '../src/problem/schema';
import { randomConfig } from '../src/problem/space';
import { isFailed, isValid } from '../src/run/candidate';
import {
  axesOf,
  configOf,
  repairSite,
  siteOf,
  closestCoordinate,
} from '../src/searches/pareto/proposers/builtin/surrogate/encoding';
import { runOf, type Arena } from './contenders';

export const MANNERS = ['random', 'repeating', 'misleading', 'informed'] as const;
export type Manner = (typeof MANNERS)[number];

/** How far off a rough idea is, as a share of each range, and how often it has a choice wrong. */
const ROUGHNESS = 0.1;
const SURVEY = { seed: 1e6, budget: 100 };

const surveys = new WeakMap<Arena, Promise<Record<'informed' | 'misleading', Config[]>>>();

/** The front of a longer run, and the worst and the failures of a random one. */
async function survey(arena: Arena): Promise<Record<'informed' | 'misleading', Config[]>> {
  const { front } = await runOf(arena, 'builtin', SURVEY.seed, SURVEY.budget);
  const { candidates } = await runOf(arena, 'random', SURVEY.seed, SURVEY.budget);
  const valid = candidates.filter(isValid);
  const worst = minimaxOrder(valid.map(({ point }) => point.map((value) => -value)))
    .slice(0, 5)
    .map((index) => valid[index]!);
  return {
    informed: front.map(({ config }) => config),
    misleading: [...worst, ...candidates.filter(isFailed).slice(0, 5)].map(({ config }) => config),
  };
}

function near({ problem: { parameters } }: Arena, config: Config, random: Random): Config {
  const axes = axesOf(parameters);
  const site = siteOf(axes, config).map((value, index) => {
    const axis = axes[index]!;
    if (axis.ordered && !Number.isNaN(value))
      return closestCoordinate(axis, value + ROUGHNESS * normal(random));
    return random() < ROUGHNESS ? NaN : value;
  });
  return configOf(parameters, axes, repairSite(axes, site, random));
}

/** A stand-in for a model. It tests how `hybrid` weighs advice, and says nothing about any real model. */
export async function scriptedModel(manner: Manner, arena: Arena, seed: number): Promise<Model> {
  const random = randomFrom(manner, seed);
  const draw = (): Config => randomConfig(arena.problem.parameters, random);
  const habits = Array.from({ length: 5 }, draw);
  let next = (index: number): Config => (manner === 'random' ? draw() : habits[index % habits.length]!);
  if (manner === 'informed' || manner === 'misleading') {
    if (!surveys.has(arena)) surveys.set(arena, survey(arena));
    const ideas = (await surveys.get(arena)!)[manner];
    next = () => near(arena, sample(ideas, 1, random)[0] ?? draw(), random);
  }
  return {
    ...{ provider: 'compatible', name: manner, retryNow: () => undefined },
    ask({ prompt }) {
      const count = Number(/exactly (\d+) candidate/.exec(prompt)?.[1] ?? 0);
      const candidates = Array.from({ length: count }, (_, index) => ({ config: next(index) }));
      const usage = { inputTokens: null, outputTokens: null, costUsd: null };
      return Promise.resolve({
        text: count > 0 ? JSON.stringify({ candidates }) : '',
        cutOff: false,
        thought: false,
        usage,
      });
    },
  };
}
