/**
 * Measures how much `builtin` gains from a long history. Each run starts with so many random candidates, as an
 * import would give it, and then proposes 12 more. Usage: npx tsx bench/history.ts SEEDS SIZES PROBLEM...
 */
import { commonReference } from '../src/analysis/comparison/curves';
import { loadProblem } from '../src/cli/files';
import { mean } from '../src/numeric/paired';
import { median } from '../src/numeric/statistics';
import { hypervolume } from '../src/pareto/hypervolume';
import { memoryLog } from '../src/run/log/journal';
import { settingsWith } from '../src/run/settings/settings';
import { Run } from '../src/searches/run';
import { benchmarkFor } from './contenders';

const PROPOSED = 12;
/** The proposals are made in rounds of this size, so that the times of different histories can be compared. */
const ROUND = 4;

const [seeds = '5', sizes = '60,160,600,1000,6000', ...paths] = process.argv.slice(2);
console.log('| problem | history | regret before | regret after | seconds a round |\n|---|---|---|---|---|');
for (const problem of paths.map(loadProblem)) {
  const benchmark = benchmarkFor(problem, false);
  const reference = commonReference(problem, [])!;
  for (const size of sizes.split(',').map(Number)) {
    const runs: { before: number; after: number; seconds: number }[] = [];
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
      const started = process.cpuUsage();
      // One more evaluation goes to the check for noise.
      await run.change({ proposer: 'builtin', budget: size + PROPOSED + 1, population: ROUND });
      await run.start(benchmark);
      runs.push({
        before,
        after: regret(),
        seconds: process.cpuUsage(started).user / 1e6 / (PROPOSED / ROUND),
      });
    }
    const regrets = [runs.map(({ before }) => before), runs.map(({ after }) => after)].map((all) =>
      mean(all).toFixed(3),
    );
    console.log(
      `| ${[problem.name, size, ...regrets, median(runs.map(({ seconds }) => seconds)).toFixed(2)].join(' | ')} |`,
    );
  }
  await benchmark.close();
}
