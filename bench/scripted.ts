import { own, type Json, type JsonObject } from '../src/base/json';
import type { Model } from '../src/models/model';
import { normal, randomFrom, sample, type Random } from '../src/numeric/random';
import { minimaxOrder } from '../src/pareto/minimax';
import { domainOf } from '../src/problem/parameters/table';
import type { Config } from '../src/problem/schema';
import { randomConfig } from '../src/problem/space';
import { isFailed, isValid } from '../src/run/candidate';
import { repairSite } from '../src/searches/pareto/proposers/builtin/repair';
import {
  axesOf,
  configOf,
  siteOf,
  closestCoordinate,
} from '../src/searches/pareto/proposers/builtin/surrogate/encoding';
import { runOf, type Benchmark } from './contenders';

export const BEHAVIOURS = ['random', 'repeating', 'misleading', 'informed'] as const;
export type Behaviour = (typeof BEHAVIOURS)[number];

/** How far off a rough idea is, as a share of each range, and how often it has a choice wrong. */
const ROUGHNESS = 0.1;
const SURVEY = { seed: 1e6, budget: 100 };

const surveys = new WeakMap<Benchmark, Promise<Record<'informed' | 'misleading', Config[]>>>();

/** The front of a longer run, and the worst and the failures of a random one. */
async function survey(benchmark: Benchmark): Promise<Record<'informed' | 'misleading', Config[]>> {
  const { front } = await runOf(benchmark, 'builtin', SURVEY.seed, SURVEY.budget);
  const { candidates } = await runOf(benchmark, 'random', SURVEY.seed, SURVEY.budget);
  const valid = candidates.filter(isValid);
  const worst = minimaxOrder(valid.map(({ point }) => point.map((value) => -value)))
    .slice(0, 5)
    .map((index) => valid[index]!);
  return {
    informed: front.map(({ config }) => config),
    misleading: [...worst, ...candidates.filter(isFailed).slice(0, 5)].map(({ config }) => config),
  };
}

function near({ problem: { parameters } }: Benchmark, config: Config, random: Random): Config {
  const axes = axesOf(parameters);
  const site = siteOf(axes, config).map((value, index) => {
    const axis = axes[index]!;
    if (axis.ordered && !Number.isNaN(value))
      return closestCoordinate(axis, value + ROUGHNESS * normal(random));
    return random() < ROUGHNESS ? NaN : value;
  });
  return configOf(parameters, axes, repairSite(axes, site, random));
}

/** Where the ideas agree on a parameter, the belief that their choice or their range is promising. */
function beliefsFrom({ problem: { parameters } }: Benchmark, ideas: readonly Config[]): JsonObject[] {
  return Object.entries(parameters).flatMap(([parameter, declaration]): JsonObject[] => {
    const { range } = domainOf(declaration);
    const values = ideas.map((config) => own(config, parameter)).filter((value) => value !== undefined);
    const uses = (value: Json): number => values.filter((other) => other === value).length;
    const [usual] = values.toSorted((a, b) => uses(b) - uses(a));
    if (usual === undefined) return [];
    if (!range)
      return uses(usual) > values.length / 2 ? [{ type: 'promising', parameter, choices: [usual] }] : [];
    const [min, max] = [Math.min(...values.map(Number)), Math.max(...values.map(Number))];
    return max - min < 0.6 * (range.high - range.low) ? [{ type: 'promising', parameter, min, max }] : [];
  });
}

/** A stand-in for a model. It tests how `hybrid` weighs advice, and says nothing about any real model. */
export async function scriptedModel(
  behaviour: Behaviour,
  benchmark: Benchmark,
  seed: number,
): Promise<Model> {
  const random = randomFrom(behaviour, seed);
  const draw = (): Config => randomConfig(benchmark.problem.parameters, random);
  const habits = Array.from({ length: 5 }, draw);
  let next = (index: number): Config => (behaviour === 'random' ? draw() : habits[index % habits.length]!);
  let beliefs: JsonObject[] = [];
  if (behaviour === 'informed' || behaviour === 'misleading') {
    if (!surveys.has(benchmark)) surveys.set(benchmark, survey(benchmark));
    const ideas = (await surveys.get(benchmark)!)[behaviour];
    beliefs = beliefsFrom(benchmark, ideas);
    next = () => near(benchmark, sample(ideas, 1, random)[0] ?? draw(), random);
  }
  return {
    ...{ provider: 'compatible', name: behaviour, retryNow: () => undefined },
    ask({ prompt }) {
      const count = Number(/exactly (\d+) candidate/.exec(prompt)?.[1] ?? 0);
      const candidates = Array.from({ length: count }, (_, index) => ({ config: next(index) }));
      const usage = { inputTokens: null, outputTokens: null, costUsd: null };
      return Promise.resolve({
        text: JSON.stringify({ beliefs, candidates }),
        cutOff: false,
        thought: false,
        usage,
      });
    },
  };
}
