import { expect, test } from 'vitest';
import { fillerFor } from '../../evaluators/command/node/fill';
import { faultIn } from '../../problem/config';
import { looksTunable, parameterAround, readConfigFile } from './config-file';
import { templateOf } from './config-template';

test.each([
  [
    '{\n  // mine\n  "pool": {"max-size": 16, "share": 0.25},\n  "mode": "fast", "jit": true, "port": 80, "api_key": "sk-1"\n}',
  ],
  [
    'pool:\r\n  max-size: 16 # threads\r\n  share: 0.25\r\nmode: "fast"\r\njit: true\r\nport: 80\r\napi_key: sk-1\r\n',
  ],
  [
    '# {{mine}}\n[pool]\nmax-size = 16 # threads\nshare = 0.25\nhosts = [\n]\n[run]\nmode = \'fast\'\njit = true\nport = 80\napi_key = "sk-1"\n',
  ],
  ['export max_size=16\nshare=0.25\nmode="fast"\njit=true\nport=80\napi_key=sk-1'],
  ['serve model --max-size 16 --share=0.25 \\\n  --quiet --mode "fast" --jit true --port 80 --api-key sk-1'],
])('config %# gives its settings, and a template that is the file again, without its key', (text) => {
  const file = readConfigFile(text);
  const values = Object.fromEntries(file.entries.map(({ name, value }) => [name, value]));
  expect(values).toEqual({ max_size: 16, share: 0.25, mode: 'fast', jit: true, port: 80, api_key: 'sk-1' });
  expect(file.entries.filter(looksTunable).map(({ name }) => name)).toEqual(['max_size', 'share', 'jit']);
  const template = templateOf(file, new Set(['max_size', 'mode']));
  expect(template).not.toContain('sk-1');
  const filled = fillerFor({}, { max_size: 99, mode: 'slow' }, { 'env.API_KEY': 'sk-2' }).text(template);
  const expected = text
    .replaceAll('\r', '')
    .replace('16', '99')
    .replace('fast', 'slow')
    .replace('sk-1', 'sk-2');
  // A command's arguments need no quotes.
  expect(filled).toBe(file.kind === 'flags' ? expected.replaceAll('"', '') : expected);
});

test('a guessed range holds the value that it was guessed from, and names that clash keep their paths', () => {
  const file = readConfigFile(
    'a: { lr: 3e-4, n: 0 }\nb: { lr: 2.0, n: -1 }\nlayers: [64, 1]\nsync: off\nz: 0.0',
  );
  expect(file.entries.map(({ name }) => name)).toEqual([
    'a_lr',
    'a_n',
    'b_lr',
    'b_n',
    'layers_0',
    'layers_1',
    'sync',
    'z',
  ]);
  const parameters = file.entries.map((setting) => parameterAround(setting));
  expect(
    file.entries.flatMap(({ name, value }, index) => faultIn(name, parameters[index], value) ?? []),
  ).toEqual([]);
  expect(parameters.slice(0, 3)).toEqual([
    { type: 'float', low: 3e-5, high: 3e-3, log: true },
    { type: 'int', low: 0, high: 8 },
    { type: 'float', low: 0.5, high: 8, log: true },
  ]);
  expect(() => readConfigFile('{"a": 1\n "b": 2}')).toThrow(/Line 2: .*comma/);
});

test.each([
  ['postgresql', "# Memory\nshared_buffers = 128MB\t# min 128kB\nlisten_addresses = '*'"],
  ['postgresql', 'jit = on'],
  ['mysql', '[client]\nport=1\n[mysqld]\nskip-name-resolve\nmax_connections=5'],
  ['redis', '# run with --port\nappendonly no\nsave 900 1'],
  ['nginx', 'worker_processes 4;\nevents { worker_connections 512; }'],
  ['nginx', 'http {\n  gzip on;\n}'],
  ['python', 'compile = True'],
  ['python', 'import torch\nlr = 3e-4'],
  ['python', '{"compile": True}'],
  ['toml', 'lr = 0.1\n[model]\nname = "a"\nsizes = [\n  1,\n]'],
  ['toml', 'a.b = 1\n[[runs]]\nn = 1'],
  ['ini', '[pool]\nmode = fast'],
  ['ini', '[pool]\nsize: 4'],
  ['ini', 'debug = True\nmode = fast'],
  ['env', 'DEBUG=True\nOPTS="-a --b 1"\nexport N=4'],
  ['shell', '#!/bin/sh\nN=4'],
  ['shell', 'GPU=0 python train.py --lr 0.1'],
  ['properties', 'server.port=80\nname=a b'],
  ['properties', 'spark.executor.memory 4g'],
  ['json', '// mine\n{"a": 1}'],
  ['yaml', '{a: 1}'],
  ['yaml', 'run: python x.py --lr 1\nn: !ref 2'],
  ['flags', 'python train.py lr=0.1'],
  ['flags', 'train.py --lr 0.1'],
  ['flags', 'java -Xmx4g -jar a.jar'],
])('%s is told by its text: %j', (kind, text) => expect(readConfigFile(text).kind).toBe(kind));

test("a file's name counts for more than its text, and a chosen kind for more than its name", () => {
  expect(readConfigFile('n = 1', { name: 'conf/Train.py' }).kind).toBe('python');
  expect(readConfigFile('n = 1', { name: 'a.py', kind: 'ini' }).kind).toBe('ini');
});

test('a pasted amount has a unit, and its template writes each value as the file had it', () => {
  const file = readConfigFile("shared_buffers = 128MB\njit = on\nwork_mem = '4MB'\nwal_level = replica");
  expect(file.entries.map(({ value }) => value)).toEqual([128, true, 4, 'replica']);
  expect(parameterAround(file.entries[0])).toEqual({
    type: 'int',
    low: 32,
    high: 512,
    log: true,
    unit: 'MB',
  });
  const config = { shared_buffers: 256, jit: false, work_mem: 1.5, wal_level: "it's" };
  expect(fillerFor({}, config).text(templateOf(file, new Set(Object.keys(config))))).toBe(
    "shared_buffers = 256MB\njit = off\nwork_mem = '1536kB'\nwal_level = 'it''s'",
  );
});
