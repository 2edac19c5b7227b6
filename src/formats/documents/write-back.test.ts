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
  expect(writtenBack(original, config)).toEqual({ text: expected, notes: [] });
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
  ['{"passes": ["a", "b"], "flags": [1], "depth": null}', '{"passes": ["b","a"], "flags": [], "depth": 5}'],
  [
    'opt:\n  passes:\n    - a\n    - b\nflags:\n- x\ndepth: ~ # none\n',
    'opt:\n  passes:\n    - b\n    - a\nflags:\n  []\ndepth: 5 # none\n',
  ],
  [
    'passes = [\n  "a",\n  "b",\n]\nflags = ["x"]\ndepth = 1\n',
    'passes = ["b","a"]\nflags = []\ndepth = 5\n',
  ],
  ['opt --passes=a,b --flags x,y --depth 1', "opt --passes=b,a --flags '' --depth 5"],
])('a list takes the place of the one in %j', (original, text) => {
  expect(writtenBack(original, { passes: ['b', 'a'], flags: [], depth: 5 })).toEqual({ text, notes: [] });
});
