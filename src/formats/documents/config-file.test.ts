import { expect, test } from 'vitest';
import { faultIn } from '../../problem/config';
import { fillTemplate } from '../../problem/template';
import { looksTunable, parameterAround, readConfigFile } from './config-file';
import { templateOf } from './config-secrets';

test.each([
  [
    '{\n  // mine\n  "pool": {"max-size": 16, "share": 0.25},\n  "mode": "fast", "jit": true, "port": 80, "api_key": "sk-1"\n}',
  ],
  [
    'pool:\r\n  max-size: 16 # threads\r\n  share: 0.25\r\nmode: "fast"\r\njit: true\r\nport: 80\r\napi_key: sk-1\r\n',
  ],
  [
    '# {{mine}}\n[pool]\nmax-size = 16 # threads\nshare = 0.25\nhosts = [\n  "a",\n]\n[run]\nmode = \'fast\'\njit = true\nport = 80\napi_key = "sk-1"\n',
  ],
  ['export max_size=16\nshare=0.25\nmode="fast"\njit=true\nport=80\napi_key=sk-1'],
  ['serve model --max-size 16 --share=0.25 \\\n  --quiet --mode "fast" --jit true --port 80 --api-key sk-1'],
])('config %# gives its settings, and a template that is the file again, without its key', (text) => {
  const file = readConfigFile(text);
  const values = Object.fromEntries(file.entries.map(({ name, value }) => [name, value]));
  expect(values).toEqual({ max_size: 16, share: 0.25, mode: 'fast', jit: true, port: 80, api_key: 'sk-1' });
  expect(file.entries.filter(looksTunable).map(({ name }) => name)).toEqual(['max_size', 'share', 'jit']);
  const template = templateOf(file, new Set(['max_size', 'mode']));
  expect(fillTemplate(template, (name) => ({ max_size: '99', mode: 'slow' })[name])).toBe(
    text.replaceAll('\r', '').replace('16', '99').replace('fast', 'slow').replace('sk-1', '{{env.API_KEY}}'),
  );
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
  const parameters = file.entries.map((setting) => parameterAround(setting, file.text));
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
