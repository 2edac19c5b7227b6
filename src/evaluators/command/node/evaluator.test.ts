import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { folderWith, isRunning } from '../../../test-support/commands';
import { describeContract } from '../../../test-support/evaluator-contract';
import { problemWith, signal } from '../../../test-support/sandbox-problems';
import { EvaluatorUnavailable } from '../../evaluator';
import { managed } from '../../managed';
import { commandEvaluator } from './evaluator';

const TASK = {
  ...problemWith(''),
  parameters: { x: { type: 'int', low: 0, high: 9 }, text: { type: 'text' }, level: { type: 'bool' } },
};
const START = `const fs = require('fs'), { spawn } = require('child_process');
const config = JSON.parse(fs.readFileSync(0, 'utf8'));
const report = (feedback) => console.log(JSON.stringify({ latency: 1, cost: 2, feedback }));\n`;

/** `files` lie in `source/`, unless their path leads out of it. */
function bench(script, spec = {}, files = {}, options = {}) {
  const inSource = Object.entries({ 'bench.js': START + script, ...files }).map(([path, text]) => [
    `source/${path}`,
    text,
  ]);
  const { root, remove } = folderWith(Object.fromEntries(inSource));
  const evaluator = managed(() =>
    commandEvaluator(
      { command: [process.execPath, 'bench.js'], directory: join(root, 'source'), ...spec },
      TASK,
      { artifacts: join(root, 'source/kept'), ...options },
    ),
  );
  onTestFinished(() => evaluator.close().then(remove));
  const measure = (config = { x: 1 }, id = crypto.randomUUID()) =>
    evaluator.evaluate({ id, config, seed: 7 }, signal);
  return { root, evaluator, measure };
}
const reported = async (outcome) => JSON.parse((await outcome).feedback);

const OBEDIENT = `
if (config.hang) setInterval(() => {}, 1000);
else if (config.fail) { console.error(config.fail); process.exitCode = 3; }
else console.log(JSON.stringify(config.result));`;

describeContract('command', {
  obedient: (timeout) => bench(OBEDIENT, { timeout }).evaluator,
  unavailable: () => bench('', { command: ['no-such-program-here'] }).evaluator,
});

describe('the copy', () => {
  test('has the files that are not ignored, the links and the overlays, and is removed', async () => {
    const { root, measure } = bench(
      `const all = fs.readdirSync('.', { recursive: true }).sort();
      fs.writeFileSync('notes.txt', 'changed'); fs.writeFileSync('alias', 'changed');
      report({ all, overlay: fs.readFileSync('conf/app.ini', 'utf8'), linked: fs.lstatSync('data').isSymbolicLink(), cwd: process.cwd() });`,
      { link: ['data'], files: { 'conf/app.ini': 'x={{x}} t={{ text }} l={{level}} {{"{{"}}x}}' } },
      {
        '.git/HEAD': '',
        '.gitignore': '*.log\ndata/\n',
        'a.log': '',
        'sub/.gitignore': '!b.log',
        'sub/b.log': '',
        'data/big': '',
        'notes.txt': 'mine',
      },
    );
    symlinkSync(join(root, 'source/notes.txt'), join(root, 'source/alias'));
    const seen = await reported(measure({ x: 1, text: '{{x}} $&' }));
    expect(seen.all.filter((path) => path !== 'data/big')).toEqual(
      '.gitignore alias bench.js conf conf/app.ini data notes.txt sub sub/.gitignore sub/b.log'.split(' '),
    );
    expect(seen).toMatchObject({ overlay: 'x=1 t={{x}} $& l= {{x}}', linked: true });
    expect(readFileSync(join(root, 'source/notes.txt'), 'utf8')).toBe('mine');
    expect([existsSync(seen.cwd), existsSync(join(root, 'source/data/big'))]).toEqual([false, true]);
  });

  test.each([
    ['out/new.txt', '../outside'],
    ['out', '../outside/old.txt'],
    ['out', '../outside/absent.txt'],
    ['data/big', '.'],
  ])('the overlay %s is refused where a link leads to %s', async (path, target) => {
    const { root, evaluator, measure } = bench(
      'report()',
      { link: ['data'], files: { [path]: 'written' } },
      { '../outside/old.txt': 'old', 'data/big': 'old' },
    );
    symlinkSync(target, join(root, 'source/out'));
    await expect(evaluator.start(signal)).rejects.toThrow(/leaves the copy through the symbolic link/);
    await expect(measure()).rejects.toBeInstanceOf(EvaluatorUnavailable);
    expect(readdirSync(join(root, 'outside'))).toEqual(['old.txt']);
    expect(
      ['outside/old.txt', 'source/data/big'].map((file) => readFileSync(join(root, file), 'utf8')),
    ).toEqual(['old', 'old']);
  });
});

test('arguments stay text, an option of an inactive parameter is left out, and no key is passed on', async () => {
  vi.stubEnv('OPENAI_API_KEY', 'sk-0123456789abcdef')
    .stubEnv('COPY_OF_IT', 'Bearer sk-0123456789abcdef')
    .stubEnv('PLAIN', 'kept');
  onTestFinished(() => void vi.unstubAllEnvs());
  const { measure } = bench(
    'const { env } = process; report(JSON.stringify([process.argv.slice(2), env.PLAIN, env.PARETOSCOPE_SEED, JSON.stringify(env).includes("sk-0123")]))',
    {
      command: [process.execPath, 'bench.js', '{{text}}', '--level={{level}}', '--x={{x}}'],
    },
  );
  const text = '"; echo $(id) `id` > x';
  expect(await reported(measure({ x: 2, text }))).toEqual([[text, '--x=2'], 'kept', '7', false]);
  expect((await measure({ x: 2, text: 'a\0b' })).status).toBe('failed');
});

test('prepare runs first, fails in its own phase, and each step leaves its artifacts', async () => {
  const build =
    'if (process.argv[1] === "2") { console.error("no such flag"); process.exit(1); } fs.writeFileSync("built", "yes")';
  const { measure } = bench(
    'console.error("warming up"); report(fs.readFileSync("built", "utf8"))',
    { prepare: [process.execPath, '-e', build, '{{x}}'] },
    {},
    { keepWork: true },
  );
  const [good, bad] = await Promise.all([measure({ x: 1 }), measure({ x: 2 })]);
  const read = ({ folder }, name) => readFileSync(join(folder, name), 'utf8');
  expect(bad.failure).toEqual({ phase: 'prepare', message: 'no such flag' });
  expect([
    good.feedback,
    read(good, 'input.json'),
    read(good, 'stderr.txt'),
    read(good, 'work/built'),
    read(bad, 'prepare-stderr.txt'),
  ]).toEqual(['yes', '{"x":1}\n', 'warming up\n', 'yes', 'no such flag\n']);
});

test('a measurement that has finished is not made again, unless its config differs', async () => {
  const { measure } = bench('report(String(process.pid))');
  const [first, again, other] = [
    await measure({ x: 1 }, 'job'),
    await measure({ x: 1 }, 'job'),
    await measure({ x: 2 }, 'job'),
  ];
  expect(again).toEqual(first);
  expect(other.feedback).not.toBe(first.feedback);
});

test('with a concurrency of 1, evaluations never overlap', async () => {
  const { measure } = bench(
    'const from = Date.now(); setTimeout(() => report([from, Date.now()].join()), 100)',
    { concurrency: 1 },
  );
  const times = (await Promise.all([measure(), measure(), measure()])).flatMap(({ feedback }) =>
    feedback.split(',').map(Number),
  );
  expect(times).toEqual(times.toSorted((a, b) => a - b));
});

test.each([
  [
    `console.log('{"latency":9,"cost":9}\\n50%\\r{"latency":1,"cost":2}\\r\\ndone {}')`,
    { objectives: { latency: 1, cost: 2 } },
  ],
  [
    `console.log('{"latency":9,"cost":9}\\n{"latency":NaN,"cost":2}')`,
    { failure: { message: expect.stringMatching(/latency.*NaN/) } },
  ],
  [
    `console.log({ latency: 1 })`,
    { failure: { message: expect.stringMatching(/printed no result/) }, output: '{ latency: 1 }' },
  ],
  ['report(); process.exitCode = 4', { failure: { message: expect.stringMatching(/exited with code 4/) } }],
  ['process.kill(process.pid, "SIGSEGV")', { failure: { message: 'the command was ended by SIGSEGV' } }],
  ['JSON.parse("{")', { failure: { message: expect.stringMatching(/SyntaxError[^\n]*$/) } }],
  ['report("x".repeat(5e6))', { failure: { message: expect.stringMatching(/limit of 4 MB/) } }],
])('the result of %s', async (script, outcome) => {
  expect(await bench(script).measure()).toMatchObject(outcome);
});

test.each([
  [{}, 'function (', /fails as it loads[^]*SyntaxError/],
  [{ command: [process.execPath, 'absent.js'] }, '', /there is no absent\.js/],
  [{ command: ['./bench.js'] }, '', /not executable/],
  [{ command: ['node bench.js'] }, '', /No shell splits it/],
  [{ link: ['data'] }, '', /link names data, which is not there/],
])('a command that cannot start is no result (%#)', async (spec, script, message) => {
  const error = await bench(script, spec)
    .measure()
    .catch((thrown) => thrown);
  expect(error).toBeInstanceOf(EvaluatorUnavailable);
  expect(error.message).toMatch(message);
});

describe('nothing is left running after a command that', () => {
  // One child stays in the group, one leaves it, and one ignores SIGTERM without the environment that marks it.
  const CHILDREN = `
    const children = [['', {}], ['', { detached: true }], ['trap "" TERM;', { env: {} }]].map(([first, options]) =>
      spawn('/bin/sh', ['-c', first + 'exec sleep 600'], { stdio: 'inherit', ...options }));
    children.forEach((child) => child.unref());
    fs.writeFileSync(process.env.PARETOSCOPE_ARTIFACTS + '/pids', [process.pid, ...children.map(({ pid }) => pid)].join());`;

  test.each([
    ['loops', 'for (;;);', { timeout: 3 }, { failure: { phase: 'timeout' } }],
    [
      'eats memory',
      'const kept = []; setInterval(() => kept.length < 200 && kept.push(Buffer.alloc(1 << 22, 1)), 5);',
      { memory: 200 },
      { failure: { message: 'the command needs more than 200 MB of memory (evaluator.memory)' } },
    ],
    [
      'floods its output',
      'for (;;) try { fs.writeSync(1, "y".repeat(1 << 16)); } catch {}',
      {},
      { failure: { message: expect.stringMatching(/limit of 32 MB/) } },
    ],
    ['succeeds', 'report()', {}, { status: 'valid' }],
  ])('%s', async (_, script, spec, expected) => {
    const outcome = await bench(CHILDREN + script, spec).measure();
    expect(outcome).toMatchObject(expected);
    const pids = readFileSync(join(outcome.folder, 'pids'), 'utf8').split(',').map(Number);
    expect(pids.map(isRunning)).toEqual([false, false, false, false]);
  });
});

test("a copy has no artifacts of earlier runs, but keeps a user's files of the same names", async () => {
  const files = (folder, ...more) =>
    ['input.json', 'stdout.txt', 'stderr.txt', ...more].map((name) => [`${folder}/${name}`, '']);
  const { measure } = bench(
    "report({ all: fs.readdirSync('.').sort() })",
    {},
    Object.fromEntries([...files('old.artifacts/a'), ...files('out/a', 'outcome.json'), ...files('cases/a')]),
  );
  expect(await reported(measure())).toEqual({ all: ['bench.js', 'cases'] });
});

test('evaluations that run at once have different slots, which later ones take again', async () => {
  const { measure } = bench('report(process.env.PARETOSCOPE_SLOT)');
  expect((await Promise.all([measure(), measure()].map(reported))).sort()).toEqual([0, 1]);
  expect(await reported(measure())).toBe(0);
});

test('key and materialize tell which configs are the same thing, or refuse one', async () => {
  const { evaluator } = bench('', {
    key: ['sh', '-c', 'echo $(({{x}} / 2))'],
    prepare: ['sh', '-c', 'test {{x}} != 9 && printf "\\\\37$(({{x}} / 4))" > built'],
    materialize: ['cat', 'built'],
  });
  const [a, b, c, d, e] = await Promise.all([0, 1, 2, 4, 9].map((x) => evaluator.inspect({ x }, signal)));
  expect([b, c, d].map(({ key }) => key === a.key)).toEqual([true, false, false]);
  expect([b, c, d].map(({ artifact }) => artifact === a.artifact)).toEqual([true, true, false]);
  expect(e.failure.phase).toBe('prepare');
});

test('a value that its file cannot hold fails the candidate, and not the run', async () => {
  const { measure } = bench('report()', { files: { 'app.ini': 'text = {{text | ini}}' } });
  expect((await measure({ text: ' padded' })).failure).toMatchObject({
    phase: 'prepare',
    message: expect.stringContaining('"text" can\'t be written'),
  });
});
