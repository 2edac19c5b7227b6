import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { Command } from 'commander';
import { z } from 'zod';
import { resultOf, type RunResult } from '../src/analysis/result';
import { messageOf } from '../src/base/wording';
import { randomFrom } from '../src/numeric/random';
import { frontOf, type Point } from '../src/pareto/dominance';
import { hypervolume, isInside } from '../src/pareto/hypervolume';
import { progressOf } from '../src/pareto/progress';
import { fromPoint } from '../src/problem/objectives';
import type { Problem } from '../src/problem/schema';
import { memoryLog } from '../src/run/log/journal';
import { settingsWith } from '../src/run/settings/settings';
import { Run } from '../src/searches/run';

const SETS = 200;
const TOLERANCE = 1e-9;

interface PointSet {
  readonly points: readonly Point[];
  readonly reference: Point;
}

const oracleSchema = z.object({
  version: z.string(),
  answers: z.array(z.object({ front: z.array(z.int()), hypervolume: z.number() })).length(SETS),
});

/** Half the sets lie on a sphere, which makes large fronts. Rounding makes ties, and copying duplicates. */
function pointSet(index: number): PointSet {
  const random = randomFrom('pymoo', index);
  const axes = Array.from({ length: 2 + (index % 4) }, () => ({
    scale: 0.5 + 4 * random(),
    shift: 10 * random() - 5,
  }));
  const onSphere = random() < 0.5;
  const tied = random();
  const points: Point[] = [];
  for (let left = 5 + Math.floor(random() * 116); left > 0; left--) {
    const copied = random() < 0.15 ? points[Math.floor(random() * points.length)] : undefined;
    const draws = axes.map(random);
    const length = onSphere ? Math.hypot(...draws) : 1;
    const fresh = axes.map(({ scale, shift }, axis) => {
      const value = (draws[axis] ?? NaN) / length;
      return shift + scale * (random() < tied ? Math.round(value * 10) / 10 : value);
    });
    points.push(copied ?? fresh);
  }
  return { points, reference: axes.map(({ scale, shift }) => shift + scale * (random() < 0.5 ? 0.9 : 1.1)) };
}

function askPymoo(python: string, sets: readonly PointSet[]): z.infer<typeof oracleSchema> {
  const script = fileURLToPath(new URL('pymoo-oracle.py', import.meta.url));
  const child = spawnSync(python, [script], { input: JSON.stringify(sets), encoding: 'utf8' });
  if (child.status !== 0) {
    throw new Error(`${python} could not run pymoo: ${child.stderr || messageOf(child.error)}`);
  }
  return oracleSchema.parse(JSON.parse(child.stdout));
}

/** What a user gets: the result of a run whose seeds measure as these points. Every second objective is maximised. */
async function resultFor({ points, reference }: PointSet): Promise<RunResult> {
  const objectives = reference.map(
    (_, axis) => ({ name: `f${axis}`, goal: axis % 2 ? 'max' : 'min' }) as const,
  );
  const problem: Problem = {
    name: 'points',
    description: '',
    parameters: { index: { type: 'int', low: 0, high: points.length } },
    constraints: [],
    objectives,
    seeds: points.map((_, index) => ({ index })),
    evaluator: { language: 'javascript', source: 'unused' },
    reference: { point: fromPoint(objectives, reference) },
  };
  const run = await Run.create(problem, settingsWith({ proposer: 'random', generations: 0 }), {
    log: memoryLog(),
  });
  await run.start({
    checkConstraints: (configs) => Promise.resolve(configs.map(() => null)),
    evaluator: {
      start: () => Promise.resolve(),
      inspect: () => Promise.resolve({}),
      evaluate: ({ config }) =>
        Promise.resolve({
          status: 'valid',
          objectives: fromPoint(objectives, points[Number(config.index)]!),
        }),
    },
  });
  return resultOf(run.state);
}

/** Prints the differences, and says whether all are within the tolerance. */
async function compare(python: string): Promise<boolean> {
  const sets = Array.from({ length: SETS }, (_, index) => pointSet(index));
  const { version, answers } = askPymoo(python, sets);
  const count = (of: (set: PointSet) => number): number => sets.reduce((sum, set) => sum + of(set), 0);
  const copies = count(({ points }) => points.length - new Set(points.map(String)).size);
  const outside = count(({ points, reference }) => points.filter((p) => !isInside(p, reference)).length);
  console.log(`pymoo ${version}: ${SETS} sets of 2 to 5 objectives`);
  console.log(
    `${count(({ points }) => points.length)} points, ${copies} duplicates, ${outside} at or past the reference`,
  );

  const results = await Promise.all(sets.map(resultFor));
  const equal = sets.filter(({ points }, index) =>
    [frontOf(points), results[index]?.front.map((id) => id - 1)].every(
      (front) => front?.join() === answers[index]?.front.join(),
    ),
  );
  console.log(`frontOf and a run's front: ${equal.length} of ${SETS} are equal`);
  const methods: Record<string, (points: readonly Point[], reference: Point, index: number) => number> = {
    hypervolume,
    progressOf: (points, reference) => progressOf(points, reference).volumes.at(-1) ?? NaN,
    "a run's hypervolume": (_points, _reference, index) => results[index]?.hypervolume ?? NaN,
  };
  const largest = Object.entries(methods).map(([name, volumeOf]) => {
    const differences = sets.map(({ points, reference }, index) => {
      const theirs = answers[index]?.hypervolume ?? NaN;
      const absolute = Math.abs(volumeOf(points, reference, index) - theirs);
      return { absolute, relative: absolute === 0 ? 0 : absolute / theirs };
    });
    const absolute = Math.max(...differences.map((difference) => difference.absolute));
    const relative = Math.max(...differences.map((difference) => difference.relative));
    console.log(
      `${name}: largest difference ${absolute.toExponential(1)} absolute, ${relative.toExponential(1)} relative`,
    );
    return Math.max(absolute, relative);
  });
  return equal.length === SETS && largest.every((difference) => difference <= TOLERANCE);
}

const { python } = new Command('npx tsx bench/pymoo.ts')
  .description(`Compares fronts and hypervolumes with pymoo's, and fails past a difference of ${TOLERANCE}.`)
  .option('--python <path>', 'an interpreter that has pymoo', process.env.PYTHON ?? 'python3')
  .parse()
  .opts<{ python: string }>();

try {
  process.exitCode = (await compare(python)) ? 0 : 1;
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 2;
}
