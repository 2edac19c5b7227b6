import { readFileSync } from 'node:fs';
import { basename, dirname, extname, resolve } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { describeFault, readProblem } from '../src/formats/problem-file';
import { median } from '../src/numeric/statistics';
import { own } from '../src/problem/json';
import type { Problem } from '../src/problem/schema';
import { messageOf } from '../src/problem/wording';
import { readBaselines, type Baselines } from './baselines';
import { measure, type Plan } from './measure';

interface Options extends Plan {
  readonly baselines?: string;
}

function wholeNumberFrom(least: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number, at least ${least}.`);
  };
}

function load(path: string): Problem {
  const { problem, errors } = readProblem(readFileSync(path, 'utf8'), {
    name: basename(path, extname(path)),
    readFile: (file) => readFileSync(resolve(dirname(path), file), 'utf8'),
  });
  if (problem) return problem;
  throw new Error(errors.map((fault) => `${path}:${fault.line}: ${describeFault(fault)}`).join('\n'));
}

/** A Markdown table, with each row printed as soon as it is measured. */
async function printTable(paths: readonly string[], options: Options): Promise<void> {
  const problems = paths.map(load);
  const baselines: Baselines = options.baselines === undefined ? {} : readBaselines(options.baselines);
  const samplers = [...new Set(problems.flatMap(({ name }) => Object.keys(own(baselines, name) ?? {})))];
  const header = ['problem', options.proposer, 'worst seed', ...samplers, 'seconds a run'];
  const longestName = Math.max(...problems.map(({ name }) => name.length));
  const widths = header.map((title, column) => Math.max(title.length, column === 0 ? longestName : 5));
  const print = (cells: readonly string[]): void =>
    console.log(`| ${cells.map((cell, column) => cell.padEnd(widths[column]!)).join(' | ')} |`);

  print(header);
  print(widths.map((width) => '-'.repeat(width)));
  for (const problem of problems) {
    const scores = await measure(problem, options);
    const shares = scores.map(({ share }) => share);
    const peers = samplers.map(
      (sampler) => own(own(baselines, problem.name) ?? {}, sampler)?.median[options.budget - 1],
    );
    print([
      problem.name,
      ...[median(shares), Math.min(...shares), ...peers].map((share) => share?.toFixed(3) ?? ''),
      median(scores.map(({ seconds }) => seconds)).toFixed(1),
    ]);
  }
}

const program = new Command('suite')
  .description('Prints the median share of the best known hypervolume that a proposer reaches.')
  .argument('<problems...>', 'problem files with reference.point and reference.hypervolume')
  .addOption(new Option('--proposer <name>').choices(['builtin', 'random']).default('builtin'))
  .option('--seeds <count>', 'runs of each problem', wholeNumberFrom(1), 10)
  .option('--first-seed <seed>', 'the seed of the first run', wholeNumberFrom(0), 0)
  .option('--budget <count>', 'evaluations in a run', wholeNumberFrom(1), 60)
  .option('--baselines <file>', "other samplers' results, to show beside ours")
  .option('--keep-reference', 'let the search see the reference point', false)
  .parse();

try {
  await printTable(program.args, program.opts<Options>());
} catch (error) {
  program.error(messageOf(error));
}
