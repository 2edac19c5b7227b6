/**
 * Counts how often a noisy run claims to have beaten its seed, where it has not and where it has.
 * Usage: npx tsx bench/claims.ts [RUNS] [PROPOSER]
 */
import { compareWithSeeds } from '../src/analysis/seeds';
import type { Evaluator } from '../src/evaluators/evaluator';
import { normal, randomFrom, type Random } from '../src/numeric/random';
import type { Config, Problem } from '../src/problem/schema';
import { memoryLog } from '../src/run/log/journal';
import { seedConfirmation } from '../src/run/noise/claim';
import { PROPOSER_NAMES } from '../src/run/settings/proposers';
import { settingsWith } from '../src/run/settings/settings';
import { Run } from '../src/searches/run';

const BUDGET = 60;
const NOISE = 0.05;

const PROBLEM: Problem = {
  name: 'claims',
  description: '',
  parameters: {
    level: { type: 'float', low: 0, high: 1 },
    threads: { type: 'int', low: 1, high: 32 },
    inline: { type: 'bool' },
    layout: { type: 'categorical', choices: ['rows', 'columns', 'tiles'] },
  },
  constraints: [],
  objectives: [{ name: 'time', goal: 'min' }],
  seeds: [{ level: 0.1, threads: 4, inline: false, layout: 'rows' }],
  evaluator: { language: 'javascript', source: '' },
};

/** The best configs take 15% less than the seed: 8% for one switch, and 7% around one level. */
function withGain({ level, inline }: Config): number {
  const distance = (Number(level) - 0.7) / 0.6;
  return 0.85 + (inline ? 0 : 0.08) + 0.07 * distance * distance;
}

/** Student's t with 2 degrees of freedom, which has no finite variance. */
function heavyTailed(random: Random): number {
  return normal(random) / Math.hypot(normal(random), normal(random)) / Math.SQRT1_2;
}

/** Each gives the time of a config, as the measurement with this number in its run. */
const SCENARIOS: Record<string, (config: Config, random: Random, order: number) => number> = {
  'nothing to gain': (_, random) => 1 + NOISE * normal(random),
  'nothing to gain, and the machine gets 20% faster': (_, random, order) =>
    (1 - (0.2 * order) / BUDGET) * (1 + NOISE * normal(random)),
  'nothing to gain, and heavy tails': (_, random) => Math.exp(NOISE * heavyTailed(random)),
  'a gain of 15%': (config, random) => withGain(config) * (1 + NOISE * normal(random)),
};

const runs = Number(process.argv[2] ?? 100);
const proposer = PROPOSER_NAMES.find((name) => name === process.argv[3]) ?? 'builtin';
console.log(
  `| scenario | claims in ${runs} runs | intervals that hold the true change |\n| --- | --- | --- |`,
);
for (const [name, timeOf] of Object.entries(SCENARIOS)) {
  let [claims, held] = [0, 0];
  for (let seed = 0; seed < runs; seed++) {
    let order = 0;
    const evaluator: Evaluator = {
      evaluate: ({ config, seed: own }) =>
        Promise.resolve({
          status: 'valid',
          objectives: { time: 100 * timeOf(config, randomFrom(name, own), order++) },
        }),
    };
    const settings = settingsWith({ proposer, seed, budget: BUDGET });
    const run = await Run.create(PROBLEM, settings, { log: memoryLog() });
    await run.start({ evaluator, checkConstraints: (configs) => Promise.resolve(configs.map(() => null)) });

    const { candidate, objectives } = seedConfirmation(run.state)!;
    const [low, high] = objectives[0]!.interval;
    const truth = name.includes('15%') ? withGain(run.state.candidates[candidate - 1]!.config) - 1 : 0;
    if (compareWithSeeds(run.state)!.beaten) claims += 1;
    if (low <= truth && truth <= high) held += 1;
  }
  console.log(`| ${name} | ${claims} | ${held} |`);
}
