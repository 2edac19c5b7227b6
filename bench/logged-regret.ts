/**
 * Scores finished runs, such as those of a real model, against `builtin` on the same problems. Each log is matched to
 * its problem by name. Usage: npx tsx bench/logged-regret.ts PROBLEM... LOG.jsonl...
 */
import { readFileSync } from 'node:fs';
import { commonReference, curveOf, traceOf } from '../src/analysis/comparison/curves';
import { loadProblem } from '../src/cli/files';
import { readLog } from '../src/formats/log/read';
import { median } from '../src/numeric/statistics';
import type { Problem } from '../src/problem/schema';
import type { RunState } from '../src/run/state/state';
import { benchmarkFor, runOf } from './contenders';
import { geometricMean } from './report';

const CHECKPOINTS = [10, 30];
const BUDGET = 30;
const BUILTIN_SEEDS = 10;
const LEAST_REGRET = 0.01;

/** The median regret of the runs at each checkpoint. */
function regretsOf(problem: Problem, states: readonly RunState[]): number[] {
  const curves = states.map((state) => curveOf(traceOf(state, BUDGET), commonReference(problem, []), BUDGET));
  return CHECKPOINTS.map((after) =>
    Math.max(
      LEAST_REGRET,
      1 - median(curves.map((curve) => curve[after - 1]!)) / problem.reference!.hypervolume!,
    ),
  );
}

const paths = process.argv.slice(2);
const logged = paths
  .filter((path) => path.endsWith('.jsonl'))
  .map((path) => readLog(readFileSync(path)).state);
const ratios: number[][] = [];
console.log(
  '| problem | regret at 10 | at 30 | builtin at 10 | at 30 | most calls |\n|---|---|---|---|---|---|',
);
for (const problem of paths.filter((path) => !path.endsWith('.jsonl')).map(loadProblem)) {
  const states = logged.filter((state) => state.problem.name === problem.name);
  const benchmark = benchmarkFor(problem, false);
  const builtinStates: RunState[] = [];
  for (let seed = 0; seed < BUILTIN_SEEDS; seed++)
    builtinStates.push(await runOf(benchmark, 'builtin', seed, BUDGET));
  await benchmark.close();
  const [own, builtin] = [regretsOf(problem, states), regretsOf(problem, builtinStates)];
  ratios.push(own.map((regret, at) => regret / builtin[at]!));
  const calls = Math.max(...states.map(({ calls }) => calls.length));
  console.log(
    `| ${[problem.name, ...[...own, ...builtin].map((regret) => regret.toFixed(3)), calls].join(' | ')} |`,
  );
}
const overall = CHECKPOINTS.map((_, at) => geometricMean(ratios.map((row) => row[at]!)).toFixed(2));
console.log(`\nRegret over builtin's at 10 and at 30, as geometric means: ${overall.join(' and ')}`);
