/** What we write into a config file is read back by that file's real reader, with one process for many files. */
import { fileURLToPath } from 'node:url';
import { expect } from '@playwright/test';
import { execa } from 'execa';
import fc from 'fast-check';
import { Redis } from 'ioredis';
import { parse } from 'yaml';
import type { Json } from '../src/base/json';
import type { KindName } from '../src/config-files/names';
import { fillerFor } from '../src/evaluators/command/node/fill';
import { readConfigFile } from '../src/formats/documents/config-file';
import { templateOf } from '../src/formats/documents/config-template';
import { writtenBack } from '../src/formats/documents/write-back';
import { asYaml } from '../src/formats/export';
import { test } from './support/cli';
import { startQueueServer } from './support/queue';
import { findQueueServer } from './support/queue-server.js';
import { hasReaders, PYTHON, WITH_READERS } from './support/readers.js';

const AWKWARD = [
  ...'off No y ~ null None True 007 0o7 0x1F 0b1 1e3 e5 1_000 12:30 2001-01-01 .5 .inf = << 5MB 50% a:b'.split(
    ' ',
  ),
  ...[
    '',
    'a: b',
    '- a',
    'a #b',
    'x $(date)',
    '`id`',
    '${HOME}',
    '~/a',
    "it's",
    'C:\\new\\',
    '{{x}}',
    '%(x)s',
  ],
];
const unit = fc.constantFrom(...' \n\r\t:#;-"\'\\$`!%&*,[]{}=a1.e_é\x7f\x85\u2028🙂');
const draw = <Value>(values: fc.Arbitrary<Value>, numRuns: number): Value[] =>
  fc.sample(values, { seed: 1, numRuns });
const TEXTS = [...AWKWARD, ...draw(fc.string({ unit, maxLength: 6 }), 80)];
const NUMBERS = [0, -3, 1e-7, 1e21, 0.5, ...draw(fc.double({ min: 1e-300, max: 1e300, noNaN: true }), 10)];
const VALUES: Json[] = [
  ...TEXTS,
  ...NUMBERS,
  true,
  false,
  [],
  [1e-7, 'off', true],
  { 'a b': [false], n: 'no' },
];

/** The file with a value for `x`, as an export writes it and as a command's template does. */
function bothWays(original: string, kind: KindName, x: Json): string[] {
  const template = templateOf(readConfigFile(original, { kind }), new Set(['x']));
  return [
    writtenBack(original, { x }, { kind }).text,
    // A whole number gets a plain placeholder, and a list or a null none.
    ...(template.includes('{{x |') ? [fillerFor({}, { x }).text(template)] : []),
  ];
}

test("PyYAML, Python, tomllib and configparser read each value back, and the file's other settings too", async () => {
  test.skip(!(await hasReaders()), 'Python lacks PyYAML. "npm run test:setup" installs it.');
  const olds = {
    yaml: ['a', "'a'", '"a"', '0.5', '[a]', '\n- a'],
    json: ['"a"', '0.5'],
    toml: ['"a"', "'a'", '0.5'],
    python: ['"a"', "'a'", '0.5', 'None'],
  };
  const layouts = {
    yaml: (old: string) => `x: ${old} # note\nz: end\n`,
    json: (old: string) => `{"x": ${old}, "z": "end"}`,
    toml: (old: string) => `x = ${old} # note\nz = "end"\n`,
    python: (old: string) => `x = ${old}  # note\nz = "end"\n`,
  };
  const typed = (['yaml', 'json', 'toml', 'python'] as const).flatMap((kind) =>
    olds[kind].flatMap((old) =>
      [...VALUES, ...(kind === 'toml' ? [] : [null])].flatMap((x) =>
        bothWays(layouts[kind](old), kind, x).map((text) => ({ kind, text, x })),
      ),
    ),
  );
  const inIni = TEXTS.flatMap((x) => {
    try {
      return bothWays('[main]\nx = a\nz = end\n', 'ini', x).map((text) => ({ kind: 'ini', text, x }));
    } catch (error) {
      expect(String(error)).toContain('INI loses');
      return [];
    }
  });
  const exported = VALUES.map((x) => ({ kind: 'yaml', text: asYaml({ x, z: 'end' }), x }));
  const cases = [...typed, ...inIni, ...exported];
  const script = fileURLToPath(new URL('support/read-configs.py', import.meta.url));
  const input = JSON.stringify(cases.map(({ kind, text }) => [kind, text]));
  const read = JSON.parse((await execa(PYTHON, [script], { input, env: WITH_READERS })).stdout) as unknown[];
  const misread = cases.filter(({ kind, text, x }, index) =>
    [read[index], ...(kind === 'yaml' ? [parse(text) as unknown] : [])].some(
      (found) => JSON.stringify(found) !== JSON.stringify({ x, z: 'end' }),
    ),
  );
  expect(misread).toEqual([]);
  expect(inIni.length).toBeGreaterThan(TEXTS.length);
});

test('a shell that sources the file gets each text as it is, and runs none', async ({ folder }) => {
  const cases = (['env', 'shell'] as const).flatMap((kind) =>
    ['a', "'a'", '"a"', ...(kind === 'env' ? [''] : [])].flatMap((old) =>
      TEXTS.flatMap((x) => bothWays(`export x=${old} # note\n`, kind, x).map((text) => ({ text, x }))),
    ),
  );
  const input = cases.map(({ text }) => `${text}printf '%s\\0' "$x"\n`).join('');
  const { stdout } = await execa('sh', { input, cwd: folder });
  expect(stdout.split('\0').slice(0, -1)).toEqual(cases.map(({ x }) => x));
});

test('Redis starts with the file, and reports each value', async ({ write, folder }) => {
  test.skip(!findQueueServer(), 'There is no Redis or Valkey. "npm run test:setup" installs one.');
  const original =
    'appendonly yes\nmaxmemory 1gb\nrepl-backlog-size 1m\nlazyfree-lazy-expire no\nmasterauth a\nmasteruser "a"\nreplica-announce-ip \'a\'\n';
  const texts = ['a b', 'it\'s "x"', 'C:\\new\\', '#a', 'a\nb\t', 'é🙂'];
  await Promise.all(
    texts.map(async (text, index) => {
      const words = { masterauth: text, masteruser: text, 'replica-announce-ip': text };
      const config = {
        appendonly: false,
        maxmemory: 0.25,
        repl_backlog_size: 1.5,
        lazyfree_lazy_expire: true,
        ...words,
      };
      const name = write(`${index}.conf`, writtenBack(original, config).text);
      const server = await startQueueServer('--include', `${folder}/${name}`, '--dir', folder);
      const redis = new Redis(server.url);
      const expected = {
        appendonly: 'no',
        maxmemory: '268435456',
        'repl-backlog-size': '1500000',
        'lazyfree-lazy-expire': 'yes',
        ...words,
      };
      try {
        for (const [key, value] of Object.entries(expected))
          expect(await redis.config('GET', key)).toEqual([key, value]);
      } finally {
        redis.disconnect();
        await server.stop();
      }
    }),
  );
});

test('an export keeps the bytes around the values, and output that is cut short is an error', async ({
  paretoscope,
  write,
  read,
  folder,
}) => {
  const source = 'function evaluate({ work_mem }) { return { cost: work_mem }; }';
  const problem = write('problem.json', {
    parameters: { work_mem: { type: 'int', low: 256, high: 256, unit: 'MB' } },
    objectives: [{ name: 'cost', goal: 'min' }],
    evaluator: { language: 'javascript', source },
  });
  await paretoscope(['run', problem, '--budget', '1', '--log', 'run.jsonl']);
  const own = write('db.conf', '\uFEFF# mine\r\nwork_mem = 1GB\t# each sort\n');
  await paretoscope(['export', 'run.jsonl', '--format', 'config', '--like', own, '--out', own]);
  expect(read(own)).toBe('\uFEFF# mine\r\nwork_mem = 256MB\t# each sort\n');

  const main = fileURLToPath(new URL('../dist/cli/main.js', import.meta.url));
  const script = 'ulimit -f 1; "$@" export run.jsonl --format html > report.html';
  const env = { XDG_STATE_HOME: folder };
  const cut = await execa('sh', ['-c', script, 'sh', process.execPath, main], {
    cwd: folder,
    env,
    reject: false,
  });
  expect([cut.exitCode, cut.stderr]).toEqual([1, expect.stringContaining('could not be written')]);
});
