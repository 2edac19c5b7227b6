import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { writtenBack } from './write-back';

const config = { workers: 12, mode: 'very fast', cache_size: 0.5, warm: false };

test.each([
  [
    '{\n  // ours\n  "pool": {"workers": 4, "mode": "slow"}, "cacheSize": 1, "warm": true, "key": "k"\n}\n',
    '{\n  // ours\n  "pool": {"workers": 12, "mode": "very fast"}, "cacheSize": 0.5, "warm": false, "key": "k"\n}\n',
  ],
  [
    "pool:\r\n  workers: 4 # cores\r\n  mode: 'slow'\r\ncache-size: 1\r\nwarm: true\r\n",
    "pool:\r\n  workers: 12 # cores\r\n  mode: 'very fast'\r\ncache-size: 0.5\r\nwarm: false\r\n",
  ],
  [
    'WORKERS=4\nMODE=slow\nCACHE_SIZE="1"\nWARM=true\n',
    'WORKERS=12\nMODE="very fast"\nCACHE_SIZE="0.5"\nWARM=false\n',
  ],
  [
    'serve --workers 4 --mode=slow --cache-size 1 --warm true',
    "serve --workers 12 --mode='very fast' --cache-size 0.5 --warm false",
  ],
])('%j keeps its shape, comments and line ends', (original, expected) => {
  expect(writtenBack(original, config)).toMatchObject({ text: expected, notes: [] });
});

test('a parameter without a place is named, and a file with none is refused', () => {
  expect(writtenBack('workers: 1\n', config).notes).toEqual([
    'The file has no place for "mode", "cache_size", "warm".',
  ]);
  expect(() => writtenBack('threads: 1\n', config)).toThrow('Its settings are "threads"');
});

test('any text reads back as itself from YAML and JSON', () => {
  fc.assert(
    fc.property(fc.oneof(fc.string(), fc.constantFrom('true', '12', 'null', 'a:', '@a', '1e3')), (mode) => {
      for (const original of ['mode: slow\n', "mode: 'slow'\n", '{"mode": "slow"}'])
        expect(parse(writtenBack(original, { mode }).text)).toEqual({ mode });
    }),
    { seed: 1, numRuns: 300 },
  );
});

test.each([
  ['{"passes": ["a", "b"], "flags": [1], "depth": null}', '{"passes": ["b", "a"], "flags": [], "depth": 5}'],
  [
    'opt:\n  passes:\n    - a\n    - b\nflags:\n- x\ndepth: ~ # none\n',
    'opt:\n  passes:\n    - b\n    - a\nflags:\n  []\ndepth: 5 # none\n',
  ],
  [
    'passes = [\n  "a",\n  "b",\n]\nflags = ["x"]\ndepth = 1\n',
    'passes = [\n  "b",\n  "a",\n]\nflags = []\ndepth = 5\n',
  ],
  ['opt --passes=a,b --flags x,y --depth 1', "opt --passes=b,a --flags '' --depth 5"],
])('a list takes the place of the one in %j', (original, text) => {
  expect(writtenBack(original, { passes: ['b', 'a'], flags: [], depth: 5 })).toMatchObject({
    text,
    notes: [],
  });
});

test.each([
  ['x: 0.1', 1e-7, 'x: 1.0e-7'],
  ['x: 3e-4', 0.0005, 'x: 5.0e-4'],
  ['x: 1_000', 2000, 'x: 2000'],
  ['x: fast', 'off', 'x: "off"'],
  ['x: on', 'off', 'x: off'],
  ['x: Yes', false, 'x: No'],
  ['x: "auto"', 4, 'x: 4'],
  ['x: "512Mi"', 256, 'x: "256Mi"'],
  ['x: # none\ny: 1', 'a', 'x: a # none\ny: 1'],
  ['x: |\n  a\n  b\ny: 1', 'c\n', 'x: "c\\n"\ny: 1'],
  ['y: &n 1\nx: *n', 2, 'y: &n 1\nx: 2'],
  ['x:\n  a: 1 # one\n  b: 2', { b: 4, a: 3 }, 'x:\n  a: 3 # one\n  b: 4'],
  ['x:\r\n- a # last\r\ny: 1', ['on', 'b'], 'x:\r\n- "on"\r\n- b # last\r\ny: 1'],
  ['\uFEFFa: 1\r\nb: 1\nx: 1\r\nc: 1\r', 2, '\uFEFFa: 1\r\nb: 1\nx: 2\r\nc: 1\r'],
  ['x = True', false, 'x = False'],
  ['x = None # later', [true, null, 'a'], 'x = [True, None, "a"] # later'],
  ['x: float = 0.5', 2, 'x: float = 2.0'],
  ['x = (1, 2)', [3], 'x = (3,)'],
  ['import a\nx = 4 * 1024\nx = x * 2\nf(x=x)', 8, 'import a\nx = 8\nx = x * 2\nf(x=x)'],
  [
    'import a\np.add_argument("--x", type=int, default=1)',
    2,
    'import a\np.add_argument("--x", type=int, default=2)',
  ],
  ["import a\nc = dict(m={'x': 'a'})", "b'", "import a\nc = dict(m={'x': 'b\\''})"],
  ['import a\nx: int = field(default=3, repr=False)', 7, 'import a\nx: int = field(default=7, repr=False)'],
  ['[a]\nx := 3', 5, '[a]\nx := 5'],
  ['x = 10_000', 1234567, 'x = 1_234_567'],
  ['x = 0xFF', 171, 'x = 0xAB'],
  ['t = { x = 1, y = 2 }', 3, 't = { x = 3, y = 2 }'],
  ['[a]\nx = fast ; note', 'a b%', '[a]\nx = a b%% ; note'],
  ['[a]\nx = 75%', 50, '[a]\nx = 50%'],
  ['X=1', false, 'X=0'],
  ['X=a', 'x $(date)', "X='x $(date)'"],
  ['X="a" # note', '`id`', "X='`id`' # note"],
  ['X=\nY=1', 'a', 'X=a\nY=1'],
  ['a.b=1\nx=a \\\n  b', ' é\\', 'a.b=1\nx=\\ \\u00e9\\\\'],
  ['[mysqld]\nx = 1G', 1.5, '[mysqld]\nx = 1536M'],
  ['[mysqld]\nx = a', 'a#b', '[mysqld]\nx = "a#b"'],
  ['spark.executor.x 4g', 8, 'spark.executor.x 8g'],
  ['x no', true, 'x yes'],
  ['x 900 1', '60 5', 'x 60 5'],
  ['x a', 'b c', 'x "b c"'],
  ['http { x on; }', false, 'http { x off; }'],
  ['http { x a; }', 'b;c', 'http { x "b;c"; }'],
  ['run --x=4G -v', 8, 'run --x=8G -v'],
  ['run --x True', false, 'run --x False'],
])('in %j, the value %j is written as %j', (original, x, text) => {
  expect(writtenBack(original, { x }).text).toBe(text);
});

test.each([
  ['shared_buffers = 128MB', 256, undefined, '256MB'],
  ['shared_buffers = 1GB', 256, 'MB', '256MB'],
  ['shared_buffers = 16384', 2, 'GiB', '2GB'],
  ['checkpoint_timeout = 5min', 90, 'seconds', '90s'],
  ['checkpoint_timeout = 5min', 0.5, 'min', '30s'],
  ['maxmemory 0', 256, 'MB', '256mb'],
  ['maxmemory 1GB', 0.5, undefined, '512mb'],
  ['maxmemory 1g', 0.5, undefined, '500m'],
  ['timeout 0', 30, 's', '30'],
  ['keepalive_timeout 1m;', 1.5, undefined, '90s;'],
  ['client_max_body_size 1m;', 1.5, undefined, '1536k;'],
  ['memory: 2Gi', 512, 'MB', '512Mi'],
  ['cpu: 500m', 250, 'm', '250m'],
  ['wait: 2 s', 1.5, 's', '1.5 s'],
  ['cache: 128', 256, 'MB', '256'],
])('in %j, %d of the unit %s is %s', (original, value, unit, written) => {
  const [start, name] = /^(\w+)\W+/.exec(original);
  const parameters = { [name]: { type: 'float', low: 0, high: 999, unit } };
  expect(writtenBack(original, { [name]: value }, { parameters }).text).toBe(start + written);
});

test('a name with several places is not guessed, and of repeated lines the last is changed', () => {
  const original = '[a]\nn = 1\nm = 1\nm = 2\n[b]\nn = 2\n';
  expect(writtenBack(original, { n: 5, m: 6 })).toMatchObject({
    text: original.replace('m = 2', 'm = 6'),
    notes: [expect.stringContaining('any of "a.n", "b.n"'), expect.stringContaining('"m" 2 times')],
  });
  expect(writtenBack(original, { 'b.n': 5 }).text).toBe(original.replace('n = 2', 'n = 5'));
});

test('a value that the file cannot hold is refused by name', () => {
  expect(() => writtenBack('x = "a"', { x: null })).toThrow('"x" can\'t be written: TOML has no null.');
});

test("Java's heap gets a whole number", () => {
  expect(writtenBack('java -Xms1g -Xmx4G a.jar', { Xms: 1.5, Xmx: 2 }).text).toBe(
    'java -Xms1536m -Xmx2G a.jar',
  );
});

test("a unit in brackets after a parameter's name is its unit, and no part of the setting's name", () => {
  const values = { 'shared_buffers (MB)': 256, 'jit (old)': false, timeout_ms: 5 };
  expect(writtenBack('shared_buffers = 1GB\njit = on\ntimeout = 3\n', values)).toMatchObject({
    text: 'shared_buffers = 256MB\njit = on\ntimeout = 3\n',
    notes: ['The file has no place for "jit (old)", "timeout_ms".'],
  });
});

test('a value of PostgreSQL in double quotes keeps its unit, and gets quotes that the server reads', () => {
  const { text } = writtenBack('work_mem = "4MB"\n', { work_mem: 8 }, { name: 'postgresql.conf' });
  expect(text).toBe("work_mem = '8MB'\n");
});

test('a setting that is commented out is named with its line and its value', () => {
  const file = '# jit is fast\njit = on\n#work_mem = 4MB\t# min 64kB\n';
  expect(writtenBack(file, { jit: false, work_mem: 32 })).toMatchObject({
    text: file.replace('= on', '= off'),
    notes: [expect.stringContaining('"work_mem" is commented out on line 3, so 32 was not written.')],
  });
});
