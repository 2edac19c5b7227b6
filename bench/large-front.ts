/**
 * CPU seconds of the built command line when every candidate is on the front.
 * Usage: npx tsx bench/large-front.ts [--sizes 2500,5000,10000] [--objectives 2] [--bin dist/cli/main.js]
 */
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';

const { values: flags } = parseArgs({
  options: {
    sizes: { type: 'string', default: '2500,5000,10000' },
    objectives: { type: 'string', default: '2' },
    bin: { type: 'string', default: 'dist/cli/main.js' },
  },
});

/** The objectives sum to zero, so no candidate dominates another. */
function evaluate(config: Readonly<Record<string, number>>): Record<string, number> {
  const values = Object.values(config);
  const last = -values.reduce((sum, value) => sum + value, 0);
  return Object.fromEntries([...values, last].map((value, axis) => [`f${axis}`, value]));
}

const objectives = Array.from({ length: Number(flags.objectives) }, (_, axis) => `f${axis}`);
const parameters = objectives.slice(1).map((_, axis) => `x${axis}`);
const problem = {
  name: 'large front',
  parameters: Object.fromEntries(parameters.map((name) => [name, { type: 'float', low: 0, high: 1 }])),
  objectives: objectives.map((name) => ({ name, goal: 'min' })),
  evaluator: { language: 'javascript', source: evaluate.toString() },
};

/** The shell's `times` prints the user and system time of its children last. */
function cpuSeconds(...args: string[]): string {
  const script = '"$@" >/dev/null 2>&1 && times';
  const output = execFileSync('sh', ['-c', script, 'sh', process.execPath, flags.bin, ...args]).toString();
  return [...output.matchAll(/(\d+)m([\d.]+)s/g)]
    .slice(-2)
    .reduce((sum, [, minutes, seconds]) => sum + 60 * Number(minutes) + Number(seconds), 0)
    .toFixed(1);
}

/** The rows are descending, which is the worst case for a sorted list. */
function sortedTable(size: number): string {
  const rows = Array.from({ length: size }, (_, row) => {
    const config = Object.fromEntries(
      parameters.map((name, axis) => [name, axis === 0 ? 1 - row / size : (row * Math.sqrt(axis + 1)) % 1]),
    );
    return Object.values({ ...config, ...evaluate(config) });
  });
  return [[...parameters, ...objectives], ...rows].map((row) => row.join()).join('\n');
}

const folder = mkdtempSync(join(tmpdir(), 'large-front-'));
const problemPath = join(folder, 'problem.json');
writeFileSync(problemPath, JSON.stringify(problem));

console.log('| candidates | run | result from the log | import |');
console.log('|---|---|---|---|');
for (const size of flags.sizes.split(',')) {
  const table = join(folder, `${size}.csv`);
  const log = join(folder, `${size}.jsonl`);
  writeFileSync(table, sortedTable(Number(size)));
  const run = ['run', problemPath, '--proposer', 'random', '--seed', '1', '--budget', size, '--json'];
  const cells = [
    cpuSeconds(...run, '--population', '8', '--log', log),
    cpuSeconds('resume', log, '--json'),
    cpuSeconds('import', table, '--problem', problemPath, '--json'),
  ];
  console.log(`| ${[size, ...cells].join(' | ')} |`);
}
rmSync(folder, { recursive: true });
