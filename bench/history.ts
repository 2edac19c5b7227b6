/**
 * Measures how much `builtin` gains from a long history. Each run starts with so many random candidates, as an
 * import would give it, and then proposes 12 more. The forecast error is that of the surrogate on other random
 * configs, as a share of each objective's standard deviation. Usage: npx tsx bench/history.ts SEEDS SIZES PROBLEM...
 */
import { commonReference } from '../src/analysis/comparison/curves';
import { loadProblem } from '../src/cli/files';
import { mean } from '../src/numeric/paired';
import { randomFrom } from '../src/numeric/random';
import { median } from '../src/numeric/statistics';
import { deviationOf } from '../src/numeric/student';
import { hypervolume } from '../src/pareto/hypervolume';
import { isValid, type ValidCandidate } from '../src/run/candidate';
import { memoryLog } from '../src/run/log/journal';
import { settingsWith } from '../src/run/settings/settings';
import type { RunState } from '../src/run/state/state';
import { Run } from '../src/searches/run';
import { axesOf, siteOf } from '../src/searches/pareto/proposers/builtin/surrogate/encoding';
import { fitSurrogate } from '../src/searches/pareto/proposers/builtin/surrogate/surrogate';
import { benchmarkFor, runOf } from './contenders';

const PROPOSED = 12;
/** The proposals are made in rounds of this size, so that the times of different histories can be compared. */
const ROUND = 4;
const PROBES = { seed: 1e6, count: 100 };

function forecastError(state: RunState, probes: readonly ValidCandidate[]): number {
  const axes = axesOf(state.problem.parameters);
  const surrogate = fitSurrogate(state, axes, randomFrom('forecast'));
  const forecasts = probes.map(({ config }) => surrogate.forecast(siteOf(axes, config)).objectives);
  return mean(
    state.problem.objectives.map(({ name }) => {
      const truths = probes.map(({ objectives }) => objectives[name]!);
      return mean(truths.map((truth, at) => Math.abs(forecasts[at]![name]! - truth))) / deviationOf(truths);
    }),
  );
}

const [seeds = '5', sizes = '60,160,600,1000,6000', ...paths] = process.argv.slice(2);
console.log(
  '| problem | history | forecast error | regret before | regret after | seconds a round |\n|---|---|---|---|---|---|',
);
for (const problem of paths.map(loadProblem)) {
  const benchmark = benchmarkFor(problem, false);
  const reference = commonReference(problem, [])!;
  const probes = (await runOf(benchmark, 'random', PROBES.seed, PROBES.count)).candidates.filter(isValid);
  for (const size of sizes.split(',').map(Number)) {
    const runs: { error: number; before: number; after: number; seconds: number }[] = [];
    for (let seed = 0; seed < Number(seeds); seed++) {
      const settings = settingsWith({ proposer: 'random', seed, budget: size, population: size });
      const run = await Run.create(benchmark.problem, settings, { log: memoryLog() });
      const regret = (): number =>
        1 -
        hypervolume(
          run.state.front.map(({ point }) => point),
          reference,
        ) /
          problem.reference!.hypervolume!;
      await run.start(benchmark);
      const before = regret();
      const error = forecastError(run.state, probes);
      const started = process.cpuUsage();
      // One more evaluation goes to the check for noise.
      await run.change({ proposer: 'builtin', budget: size + PROPOSED + 1, population: ROUND });
      await run.start(benchmark);
      runs.push({
        error,
        before,
        after: regret(),
        seconds: process.cpuUsage(started).user / 1e6 / (PROPOSED / ROUND),
      });
    }
    const figures = [
      runs.map(({ error }) => error),
      runs.map(({ before }) => before),
      runs.map(({ after }) => after),
    ].map((all) => mean(all).toFixed(3));
    console.log(
      `| ${[problem.name, size, ...figures, median(runs.map(({ seconds }) => seconds)).toFixed(2)].join(' | ')} |`,
    );
  }
  await benchmark.close();
}
