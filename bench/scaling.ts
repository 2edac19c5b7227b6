// npx tsx bench/scaling.ts PROBLEM...: the time for one batch of `builtin`, in a run of 200 candidates and of 2,000.
import { loadProblem } from '../src/cli/files';
import { randomFrom } from '../src/numeric/random';
import { median } from '../src/numeric/statistics';
import { builtinProposer } from '../src/searches/pareto/proposers/builtin/proposer';
import { benchmarkFor, runOf } from './contenders';

for (const problem of process.argv.slice(2).map(loadProblem)) {
  const benchmark = benchmarkFor(problem, false);
  const { signal } = new AbortController();
  const times: number[] = [];
  for (const size of [200, 2000]) {
    const state = await runOf(benchmark, 'random', 1, size);
    const tries: number[] = [];
    for (let round = 0; round < 5; round++) {
      const before = process.cpuUsage();
      await builtinProposer.propose({
        ...{
          state,
          signal,
          round,
          generation: 1,
          kind: 'offspring',
          wanted: state.settings.population,
          random: randomFrom(round),
        },
        keepConstraints: async (configs) =>
          (await benchmark.checkConstraints(configs, signal)).map((fault) => fault === null),
      });
      tries.push(process.cpuUsage(before).user / 1000);
    }
    times.push(median(tries));
  }
  await benchmark.close();
  console.log(
    `${problem.name}: ${times.map(Math.round).join(' and ')} ms, a ratio of ${(times[1]! / times[0]!).toFixed(1)}`,
  );
}
