import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { readProblem } from './problem-file';
import { randomFrom } from '../../numeric/random';
import { faultsIn } from '../../problem/config';
import { toPoint } from '../../problem/objectives';
import { randomConfig, seedsOf } from '../../problem/space';
import { opened, signal } from '../../test-support/sandbox-problems';

const FOLDER = new URL('../../../public/examples/', import.meta.url);
const FILES = readdirSync(FOLDER).filter((file) => file.endsWith('.yaml') && file !== 'message-routing.yaml');
const read = (file) => readProblem(readFileSync(new URL(file, FOLDER), 'utf8'));

/** Takes configs the way of a candidate: constraints, inspection, evaluation. */
function bench(file) {
  const { problem } = read(file);
  const { evaluator, checkConstraints } = opened(problem);
  async function measure(config, seed = 1) {
    const [message] = await checkConstraints([config], signal);
    if (message) return { status: 'failed', failure: { phase: 'validate', message } };
    const { failure, artifact } = await evaluator.inspect(config, signal);
    return failure ? { status: 'failed', failure } : evaluator.evaluate({ config, artifact, seed }, signal);
  }
  async function measureAll(configs) {
    const outcomes = [];
    for (const config of configs) outcomes.push({ config, ...(await measure(config)) });
    return outcomes;
  }
  const random = randomFrom(file);
  const sample = (count) =>
    measureAll(
      Array.from({ length: count }, () =>
        randomConfig(problem.parameters, random, file === 'concrete-mix.yaml' ? problem.constraints : []),
      ),
    );
  return { problem, evaluator, measure, measureAll, sample };
}

function frontSize(problem, valid) {
  const points = valid.map(({ objectives }) => toPoint(problem.objectives, objectives));
  const beats = (a, b) => a.every((value, axis) => value <= b[axis]) && String(a) !== String(b);
  return new Set(points.filter((point) => !points.some((other) => beats(other, point))).map(String)).size;
}

test.each(FILES)('%s has no warnings, and valid seeds that a random seed repeats', async (file) => {
  expect(read(file)).toMatchObject({ errors: [], warnings: [] });
  const { problem, measure } = bench(file);
  expect(seedsOf(problem)).not.toEqual([]);
  for (const seed of seedsOf(problem)) {
    expect(faultsIn(problem.parameters, seed)).toEqual([]);
    const outcome = await measure(seed, 1);
    expect(outcome).toMatchObject({ status: 'valid', feedback: expect.any(String) });
    expect(await measure(seed, file === 'checkout-service.yaml' ? 1 : 2)).toEqual(outcome);
  }
  expect(/simulated/.test(problem.description)).toBe(problem.simulated ?? false);
});

test.each([
  ['llm-serving.yaml', 4, 0.4, 0.65],
  ['compiler-flags.yaml', 1, 0, 0.1],
  ['vector-index.yaml', 2, 0.05, 0.3],
  ['audio-filter.yaml', 1, 0.1, 0.4],
])(
  '%s has a wide front, no outliers, no idle parameter and %i causes of failure',
  async (file, causes, least, most) => {
    const { problem, sample, measure } = bench(file);
    const outcomes = await sample(150);
    const valid = outcomes.filter(({ status }) => status === 'valid');
    const failed = outcomes.filter(({ status }) => status === 'failed');
    expect(failed.length / outcomes.length).toBeGreaterThan(least);
    expect(failed.length / outcomes.length).toBeLessThan(most);
    expect(new Set(failed.map(({ failure }) => failure.message.replace(/[\d.]+/g, '#'))).size).toBe(causes);
    expect(frontSize(problem, valid.slice(0, 60))).toBeGreaterThanOrEqual(8);

    for (const { name } of problem.objectives) {
      const values = valid.map(({ objectives }) => objectives[name]).sort((a, b) => a - b);
      expect(values.at(-1) / values[values.length >> 1], name).toBeLessThan(6);
    }

    async function matters(name) {
      const having = valid.filter(({ config }) => name in config);
      for (const [index, { config, objectives }] of having.slice(1).entries()) {
        const changed = await measure({ ...config, [name]: having[index].config[name] });
        if (changed.objectives && JSON.stringify(changed.objectives) !== JSON.stringify(objectives))
          return true;
      }
      return false;
    }
    for (const name of Object.keys(problem.parameters)) expect(await matters(name), name).toBe(true);
  },
);

test('the concrete has a wide front, and slumps on both sides of its target', async () => {
  const { problem, sample } = bench('concrete-mix.yaml');
  const valid = (await sample(100)).filter(({ status }) => status === 'valid');
  expect(valid.length).toBeGreaterThan(50);
  expect(frontSize(problem, valid)).toBeGreaterThanOrEqual(8);
  expect(new Set(valid.map(({ objectives }) => objectives.slump > 150)).size).toBe(2);
});

test('compiler flags without an effect give the same command line', async () => {
  const { problem, evaluator } = bench('compiler-flags.yaml');
  const line = async (change) =>
    (await evaluator.inspect({ ...problem.seeds[0], ...change }, signal)).artifact;
  expect(await line({ split_cold: true })).toBe(await line({}));
  expect(await line({ split_cold: true, profile: true })).not.toBe(await line({ profile: true }));
});

describe('the alert rule', () => {
  test('trades length for mistakes, down to none', async () => {
    const { problem, measureAll } = bench('log-regex.yaml');
    const patterns = [
      'E',
      'up',
      '=5',
      '=5|up',
      '=5|up|FA',
      '=5|up|FA|OO',
      '=5|up|FA|ku|9.%',
      '^(?!.*(stag|INFO|DEB)).*(=5|up|FA|ku|9.%)',
      '^(?!.*stag|[ID]).*(=5|up|FA|ku|9.%|panic|Out|ref|com has|drop)|segf',
    ];
    const outcomes = await measureAll(patterns.map((pattern) => ({ pattern })));
    expect(frontSize(problem, outcomes)).toBeGreaterThanOrEqual(8);
    expect(outcomes.at(-1).objectives.mistakes).toBe(0);
  });

  test('names the lines that it got wrong, and refuses what is no pattern', async () => {
    const { measure } = bench('log-regex.yaml');
    expect((await measure({ pattern: 'ERROR|FATAL' })).feedback).toMatch(
      /Missed incidents: 8[^]*status=502[^]*False alarms: 12[^]*staging/,
    );
    for (const pattern of ['(', '/ERROR/i', 'ERROR|'])
      expect((await measure({ pattern })).failure.phase).toBe('validate');
  });
});

describe('the bin-packing heuristic', () => {
  const edited = (from, to) => {
    const { problem, measure } = bench('bin-packing.yaml');
    return measure({ program: problem.parameters.program.source.replace(from, to) });
  };

  test('trades waste for operations', async () => {
    const firstFit = (await edited('', '')).objectives;
    const nextFit = (await edited('bins.find', 'bins.slice(-1).find')).objectives;
    const sorted = 'const item of [...Array(count).keys()].sort((a, b) => (larger([a], [b]) ? -1 : 1))';
    const decreasing = (await edited('let item = 0; item < count; item++', sorted)).objectives;
    expect(nextFit.waste).toBeGreaterThan(firstFit.waste);
    expect(nextFit.operations).toBeLessThan(firstFit.operations);
    expect(decreasing.waste).toBeLessThan(firstFit.waste);
    expect(decreasing.operations).toBeGreaterThan(firstFit.operations);
  });

  test.each([
    ['fits([...items, item])', 'true', /bin 0 is [\d.]+% full/],
    ['item = 0', 'item = 1', /item 0 is packed 0 times/],
    ['return bins', 'return [...bins, [3]]', /item 3 is packed 2 times/],
  ])('fails if %s becomes %s', async (from, to, message) => {
    expect((await edited(from, to)).failure.message).toMatch(message);
  });
});

test.each([
  ['', '', { radii: expect.closeTo(26 / 12) }],
  ['- 1e-12', '+ 1e-12', { error: expect.stringContaining('leaves the square') }],
  ['(row + 0.5) / 5', '0.1 + row * 0.16666666', { error: expect.stringContaining('0 and 6 overlap') }],
  [
    'return circles',
    'console.log(\'{"radii": 9}\'); process.exit()',
    { error: expect.stringContaining('26') },
  ],
])('the circles are checked outside the program, where "%s" becomes "%s"', (from, to, result) => {
  const cwd = mkdtempSync(join(tmpdir(), 'circles-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  cpSync('examples/circles', cwd, { recursive: true });
  writeFileSync(join(cwd, 'pack.mjs'), readFileSync(join(cwd, 'pack.mjs'), 'utf8').replace(from, to));
  const printed = execFileSync(process.execPath, ['measure.mjs'], { cwd, encoding: 'utf8', stdio: 'pipe' });
  expect(JSON.parse(printed)).toMatchObject(result);
});
