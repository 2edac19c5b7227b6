import { existsSync, readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { Command } from 'commander';
import { newId } from '../src/base/id';
import { canonicalKey, mapValues } from '../src/base/json';
import { loadProblem } from '../src/cli/files';
import { wholeFrom } from '../src/cli/flags/numbers';
import { writeWholeFile } from '../src/cli/write-file';
import type { Job } from '../src/evaluators/evaluator';
import * as library from '../src/library/index';
import { mean } from '../src/numeric/paired';
import { normal, randomFrom } from '../src/numeric/random';
import { median } from '../src/numeric/statistics';
import { frontAmong, type Point } from '../src/pareto/dominance';
import { hypervolume } from '../src/pareto/hypervolume';
import { toPoint } from '../src/problem/objectives';
import type { Config, Problem } from '../src/problem/schema';
import type { Outcome } from '../src/run/candidate';
import { benchmarkFor, type Benchmark } from './contenders';
import { sampler, startOptuna, type Optuna } from './optuna';

interface Options {
  readonly contenders: string;
  readonly release?: string;
  readonly python: string;
  readonly noise: number;
  readonly seeds: number;
  readonly firstSeed: number;
  readonly budget: number;
  readonly cache?: string;
}

/** One valid measurement, as the search saw it and as it truly is. */
interface Measurement {
  readonly config: Config;
  readonly point: Point;
  readonly truth: Point;
}

/** The benchmark with noise in every objective. Each valid measurement is added to `measurements`. */
function withNoise(benchmark: Benchmark, seed: number, measurements: Measurement[]): Benchmark {
  const { objectives } = benchmark.problem;
  const random = randomFrom('noise', seed);
  const evaluate = async (job: Job, signal: AbortSignal): Promise<Outcome> => {
    const outcome = await benchmark.evaluator.evaluate(job, signal);
    if (outcome.status !== 'valid') return outcome;
    const seen = mapValues(outcome.objectives, (value) => value * (1 + options.noise * normal(random)));
    const [point, truth] = [toPoint(objectives, seen), toPoint(objectives, outcome.objectives)];
    measurements.push({ config: job.config, point, truth });
    return { ...outcome, objectives: seen };
  };
  return { ...benchmark, evaluator: { ...benchmark.evaluator, evaluate } };
}

/** The configs on the front that a version of the library reports. */
async function frontOfLibrary(
  { optimize }: typeof library,
  benchmark: Benchmark,
  seed: number,
): Promise<Config[]> {
  const { signal } = new AbortController();
  const { front, candidates } = await optimize(benchmark.problem as never, {
    budget: options.budget,
    seed,
    async evaluate(config) {
      const outcome = await benchmark.evaluator.evaluate({ id: newId(), config: config, seed }, signal);
      if (outcome.status !== 'valid') throw new Error(outcome.failure.message);
      return outcome.objectives;
    },
  });
  return front.map((id) => candidates[id - 1]!.config as Config);
}

/** The true points of the configs that a contender reports. Optuna reports the front of the values that it saw. */
async function reportedBy(contender: string, exact: Benchmark, seed: number): Promise<Point[]> {
  const measurements: Measurement[] = [];
  const benchmark = withNoise(exact, seed, measurements);
  if (contender !== 'builtin' && contender !== 'release') {
    await sampler(contender, (optuna ??= startOptuna(options.python)), null).run(
      benchmark,
      seed,
      options.budget,
    );
    return frontAmong(measurements).map(({ truth }) => truth);
  }
  const version = contender === 'builtin' ? library : await releasedLibrary();
  const keys = new Set(
    (await frontOfLibrary(version, benchmark, seed)).map((config) => canonicalKey(config)),
  );
  return measurements.filter(({ config }) => keys.has(canonicalKey(config))).map(({ truth }) => truth);
}

async function releasedLibrary(): Promise<typeof library> {
  if (!options.release) program.error('The contender "release" needs --release.');
  return (await import(pathToFileURL(options.release!).href)) as typeof library;
}

/** For each random seed, the true hypervolume of the reported front, as a share of the best known. */
async function sharesOn(problem: Problem, contender: string): Promise<number[]> {
  const { point, hypervolume: best } = problem.reference ?? {};
  if (!point || !best) program.error(`${problem.name} needs a reference with a point and a hypervolume.`);
  const benchmark = benchmarkFor(problem, false);
  const shares: number[] = [];
  try {
    for (let seed = options.firstSeed; seed < options.firstSeed + options.seeds; seed++) {
      const key = [problem.name, contender, options.noise, options.budget, seed].join(' ');
      cached[key] ??=
        hypervolume(await reportedBy(contender, benchmark, seed), toPoint(problem.objectives, point!)) /
        best!;
      shares.push(cached[key]);
      if (options.cache) writeWholeFile(options.cache, JSON.stringify(cached, null, 1));
    }
  } finally {
    await benchmark.close();
  }
  return shares;
}

const program = new Command('npx tsx bench/noisy.ts')
  .description(
    'Adds noise to problems, and scores the true hypervolume of the front that each search reports.',
  )
  .argument('<problems...>', 'problem files that have a reference point and its best hypervolume')
  .option('--contenders <names>', 'of builtin, release, tpe and gp, with commas between them', 'builtin')
  .option('--release <file>', 'dist/library/index.js of another version')
  .option('--python <path>', 'one that has optuna, and for gp torch and scipy', 'python3')
  .option('--noise <share>', 'the standard deviation, as a share of each value', Number, 0.05)
  .option('--seeds <count>', 'runs of each problem', wholeFrom(1), 10)
  .option('--first-seed <seed>', 'the random seed of the first run', wholeFrom(0), 0)
  .option('--budget <count>', 'evaluations in a run', wholeFrom(1), 60)
  .option('--cache <file>', 'keeps the score of each run, so that it is not made again');
const options = program.parse().opts<Options>();
const cached = (
  options.cache && existsSync(options.cache) ? JSON.parse(readFileSync(options.cache, 'utf8')) : {}
) as Record<string, number>;
let optuna = null as Optuna | null;
try {
  console.log('| problem | contender | median | mean | worst |\n| --- | --- | --- | --- | --- |');
  for (const contender of options.contenders.split(','))
    for (const problem of program.args.map(loadProblem)) {
      const shares = await sharesOn(problem, contender);
      const figures = [median(shares), mean(shares), Math.min(...shares)].map((share) => share.toFixed(3));
      console.log(`| ${[problem.name, contender, ...figures].join(' | ')} |`);
    }
} finally {
  optuna?.close();
}
