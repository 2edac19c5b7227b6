import { readdirSync } from 'node:fs';
import { Command, InvalidArgumentError } from 'commander';
import { bandOf, commonReference, curveOf } from '../src/analysis/comparison/curves';
import { own } from '../src/base/json';
import { messageOf } from '../src/base/wording';
import { loadProblem } from '../src/cli/files';
import { addModelFlags, connectionFrom, modelAt, type ModelFlags } from '../src/cli/flags/model';
import { wholeFrom } from '../src/cli/flags/numbers';
import { writeWholeFile } from '../src/cli/write-file';
import { bandsAsSvg } from '../src/formats/chart/bands';
import { median } from '../src/numeric/statistics';
import type { Problem } from '../src/problem/schema';
import { PROPOSER_NAMES, usesModel } from '../src/run/settings/proposers';
import { readBaselines } from './baselines';
import { benchmarkFor, ours, type Contender, type Outcome } from './contenders';
import { sampler, SAMPLERS, startOptuna, type Optuna } from './optuna';
import { reportOf, type Entry, type Standing } from './report';
import { BEHAVIOURS, scriptedModel } from './scripted';

interface Options extends ModelFlags {
  readonly proposers: readonly string[];
  readonly optuna: readonly string[];
  readonly python: string;
  readonly seeds: number;
  readonly firstSeed: number;
  readonly budget: number;
  readonly leastRegret: number;
  readonly baselines?: string;
  readonly keepReference?: boolean;
  readonly plot: string;
}

const FOLDER = 'bench/problems';
const OURS = [
  ...PROPOSER_NAMES,
  ...BEHAVIOURS.flatMap((behaviour) => [`hybrid:${behaviour}`, `model:${behaviour}`]),
];

function among(known: readonly string[]): (text: string) => string[] {
  return (text) => {
    const names = text.split(',');
    if (names.some((name) => !known.includes(name)))
      throw new InvalidArgumentError(`It takes, with commas between them: ${known.join(', ')}.`);
    return names;
  };
}

function contenderNamed(name: string, options: Options): Contender {
  const proposer = PROPOSER_NAMES.find((known) => name.split(':')[0] === known)!;
  const behaviour = BEHAVIOURS.find((known) => name.endsWith(`:${known}`));
  const model = !behaviour && usesModel(proposer) ? modelAt(connectionFrom(options, process.env)) : undefined;
  return ours(name, proposer, (benchmark, seed) =>
    behaviour ? scriptedModel(behaviour, benchmark, seed) : Promise.resolve(model),
  );
}

async function standingOn(problem: Problem, options: Options, optuna: Optuna | null): Promise<Standing> {
  const { seeds, firstSeed, budget } = options;
  const stated = commonReference(problem, []);
  const contenders = [
    ...options.proposers.map((name) => contenderNamed(name, options)),
    ...options.optuna.map((name) => sampler(name, optuna!, stated)),
  ];
  const benchmark = benchmarkFor(problem, options.keepReference ?? false);
  const results = new Map(contenders.map((contender): [Contender, Outcome[]] => [contender, []]));
  try {
    for (const [contender, outcomes] of results) {
      for (let seed = firstSeed; seed < firstSeed + seeds; seed++)
        outcomes.push(await contender.run(benchmark, seed, budget));
      console.error(
        `${problem.name}, ${contender.name}: ${median(outcomes.map(({ seconds }) => seconds)).toFixed(1)} s a run`,
      );
    }
  } finally {
    await benchmark.close();
  }
  const reference =
    stated ??
    commonReference(
      problem,
      [...results.values()].flat().map(({ trace }) => trace),
    );
  const curves = [...results.values()].map((outcomes) =>
    outcomes.map(({ trace }) => curveOf(trace, reference, budget)),
  );
  const best =
    problem.reference?.hypervolume ?? (Math.max(...curves.flat().map((curve) => curve.at(-1)!)) || 1);
  const entries = [...results].map(([{ name, isPeer }, outcomes], index): Entry => ({
    band: bandOf(
      name,
      curves[index]!.map((curve) => curve.map((volume) => volume / best)),
    ),
    isPeer,
    seconds: median(outcomes.map(({ seconds }) => seconds)),
  }));
  return { problem: problem.name, entries: [...entries, ...recorded(problem, options)] };
}

function recorded({ name }: Problem, { baselines, budget, optuna }: Options): Entry[] {
  return Object.entries((baselines === undefined ? undefined : own(readBaselines(baselines), name)) ?? {})
    .filter(([peer, { median: curve }]) => !optuna.includes(peer) && curve.length >= budget)
    .map(([peer, { median: curve }]) => ({
      band: bandOf(`optuna ${peer}`, [curve.slice(0, budget)]),
      isPeer: true,
      seconds: null,
    }));
}

const program = new Command('npm run bench --')
  .description("Runs proposers and Optuna's samplers over seeds, and gives tables of regret and a plot.")
  .argument('[problems...]', `problem files (default: all in ${FOLDER})`)
  .option('--proposers <names>', 'of ours; hybrid:informed and the like have a scripted model', among(OURS), [
    'builtin',
    'random',
  ])
  .option('--optuna <samplers>', SAMPLERS.join(', '), among(SAMPLERS), [])
  .option('--python <path>', 'one that has optuna, and for gp torch and scipy', 'python3')
  .option('--seeds <count>', 'runs of each problem', wholeFrom(1), 10)
  .option('--first-seed <seed>', 'the seed of the first run', wholeFrom(0), 0)
  .option('--budget <count>', 'evaluations in a run', wholeFrom(1), 60)
  .option('--least-regret <share>', 'a smaller regret counts as this', Number, 0.001)
  .option('--baselines <file>', "recorded results of Optuna's samplers, to show beside these")
  .option('--keep-reference', 'let our proposers see the reference point')
  .option('--plot <file>', 'where the plot goes', 'bench.svg');
addModelFlags(program);
const options = program.parse().opts<Options>();
const optuna = options.optuna.length > 0 ? startOptuna(options.python) : null;
try {
  const shipped = readdirSync(FOLDER, { recursive: true, encoding: 'utf8' }).filter((file) =>
    file.endsWith('.yaml'),
  );
  const problems = (
    program.args.length > 0 ? program.args : shipped.sort().map((file) => `${FOLDER}/${file}`)
  ).map(loadProblem);
  const standings: Standing[] = [];
  for (const problem of problems) standings.push(await standingOn(problem, options, optuna));
  console.log(reportOf(standings, options.budget, options.leastRegret));
  const panels = standings.map(({ problem, entries }) => ({
    title: problem,
    bands: entries.map(({ band }) => band),
  }));
  writeWholeFile(
    options.plot,
    bandsAsSvg(
      panels,
      `Share of the best known hypervolume by evaluations: the median and middle half of ${options.seeds} seeds`,
    ),
  );
  console.error(`The plot is in ${options.plot}.`);
} catch (error) {
  program.error(messageOf(error));
} finally {
  optuna?.close();
}
