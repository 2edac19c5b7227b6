/**
 * Measures what true and false beliefs do to the regret of `builtin`. The beliefs are read off a large random sample of
 * each problem, so the true ones are those of an expert, and the false ones are their opposites.
 * Usage: npx tsx bench/beliefs.ts [--seeds 10] [--first-seed 1] [--only none,false] PROBLEM...
 */
import { parseArgs } from 'node:util';
import { commonReference, curveOf, traceOf } from '../src/analysis/comparison/curves';
import { hasValue } from '../src/base/json';
import { loadProblem } from '../src/cli/files';
import { dot } from '../src/numeric/cholesky';
import { mean, sum } from '../src/numeric/paired';
import { centredRanks } from '../src/numeric/statistics';
import type { Belief } from '../src/problem/beliefs';
import { domainOf } from '../src/problem/parameters/table';
import type { Problem } from '../src/problem/schema';
import { isValid, type ValidCandidate } from '../src/run/candidate';
import { checkedBeliefs } from '../src/searches/pareto/beliefs/check';
import { benchmarkFor, runOf } from './contenders';
import { geometricMean } from './report';

const SAMPLE = 600;
const BEST_SHARE = 0.04;
/** The promising choices are the fewest that cover this share of the best results. */
const COVERAGE = 0.85;
/** A weaker correlation often comes from an effect that turns, so its direction would be no true belief. */
const LEAST_CORRELATION = 0.2;
const BELIEFS_OF_A_KIND = 4;
const CHECKPOINTS = [10, 30];
const LEAST_REGRET = 0.01;

interface Pair {
  readonly right: Belief;
  readonly wrong: Belief;
  readonly strength: number;
}

/** For each parameter with choices, those that the results with the most hypervolume of their own favour, and as many that they shun. */
function promisingPairs(problem: Problem, results: readonly ValidCandidate[]): Pair[] {
  const { parameters } = problem;
  const reference = commonReference(problem, [])!;
  const best = results
    .map((one) => ({
      one,
      volume: one.point.reduce((box, value, axis) => box * Math.max(0, reference[axis]! - value), 1),
    }))
    .sort((a, b) => b.volume - a.volume)
    .slice(0, BEST_SHARE * results.length);
  return Object.entries(parameters).flatMap(([parameter, declared]) => {
    const shares = (domainOf(declared).choices?.listed ?? [])
      .map((choice) => ({
        choice,
        share: mean(best.map(({ one }) => Number(hasValue([choice], one.config[parameter])))),
      }))
      .sort((a, b) => b.share - a.share);
    const favoured = shares.filter(
      (_, index) => sum(shares.slice(0, index).map(({ share }) => share)) < COVERAGE,
    );
    const belief = (among: typeof shares): Belief => ({
      type: 'promising',
      parameter,
      choices: among.map(({ choice }) => choice),
    });
    const strength = favoured.reduce((total, { share }) => total + share - 1 / shares.length, 0);
    const shunned = shares.slice(favoured.length).slice(-favoured.length);
    return strength > 0.1 ? { right: belief(favoured), wrong: belief(shunned), strength } : [];
  });
}

function directionPairs({ parameters, objectives }: Problem, results: readonly ValidCandidate[]): Pair[] {
  return Object.keys(parameters).flatMap((parameter) =>
    objectives.flatMap(({ name: objective }) => {
      const values = centredRanks(results.map(({ config }) => Number(config[parameter])));
      const measured = centredRanks(results.map((result) => result.objectives[objective] ?? NaN));
      const correlation = dot(values, measured) / Math.sqrt(dot(values, values) * dot(measured, measured));
      const belief = (rises: boolean): Belief => ({
        type: rises ? 'raises' : 'lowers',
        parameter,
        objective,
      });
      const strength = Math.abs(correlation);
      return strength > LEAST_CORRELATION
        ? { right: belief(correlation > 0), wrong: belief(correlation < 0), strength }
        : [];
    }),
  );
}

function listsFor(problem: Problem, results: readonly ValidCandidate[]): Record<string, Belief[]> {
  const [ranges = [], directions = []] = [promisingPairs, directionPairs].map((pairsOf) =>
    pairsOf(problem, results)
      .sort((a, b) => b.strength - a.strength)
      .slice(0, BELIEFS_OF_A_KIND),
  );
  const all = [...ranges, ...directions];
  return {
    none: [],
    true: all.map(({ right }) => right),
    directions: directions.map(({ right }) => right),
    mixed: all.map(({ right, wrong }, index) => (index % 4 === 1 ? wrong : right)),
    false: all.map(({ wrong }) => wrong),
  };
}

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seeds: { type: 'string', default: '10' },
    'first-seed': { type: 'string', default: '1' },
    only: { type: 'string', default: 'none,true,directions,mixed,false' },
  },
});
const seeds = Array.from({ length: Number(flags.seeds) }, (_, index) => Number(flags['first-seed']) + index);
const budget = Math.max(...CHECKPOINTS);
const tallies = new Map(
  flags.only
    .split(',')
    .map((name) => [name, { regrets: [] as number[][], held: 0, refuted: 0, untested: 0 }]),
);

for (const path of positionals) {
  const problem = loadProblem(path);
  const benchmark = benchmarkFor(problem, false);
  const { candidates } = await runOf(benchmark, 'random', 0, SAMPLE);
  const lists = listsFor(problem, candidates.filter(isValid));
  const cells: string[] = [];
  for (const [name, tally] of tallies) {
    const curves: number[][] = [];
    for (const seed of seeds) {
      const believing = { ...benchmark, problem: { ...benchmark.problem, beliefs: lists[name] } };
      const state = await runOf(believing, 'builtin', seed, budget);
      curves.push(curveOf(traceOf(state, budget), commonReference(problem, []), budget));
      for (const { status } of checkedBeliefs(state)) tally[status] += 1;
    }
    const regretOf = (volume: number): number =>
      Math.max(LEAST_REGRET, 1 - volume / problem.reference!.hypervolume!);
    const regrets = CHECKPOINTS.map((at) => geometricMean(curves.map((curve) => regretOf(curve[at - 1]!))));
    tally.regrets.push(regrets);
    cells.push(`${name} ${regrets.map((regret) => regret.toFixed(3)).join(' ')}`);
  }
  await benchmark.close();
  console.log(`${problem.name.padEnd(14)} ${cells.join(' | ')}`);
}

console.log(`The geometric mean of the regrets after ${CHECKPOINTS.join(' and ')} evaluations:`);
for (const [name, { regrets, ...statuses }] of tallies) {
  const means = CHECKPOINTS.map((_, at) => geometricMean(regrets.map((row) => row[at]!)));
  console.log(name.padEnd(14), means.map((value) => value.toFixed(4)).join(' '), JSON.stringify(statuses));
}
