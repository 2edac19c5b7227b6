import { expect, test } from 'vitest';
import { checkEvaluator } from '../../../problem/evaluators/kinds';
import { fillerFor } from './fill';

const config = { fast: true, safe: false, passes: ['gvn', 'a b', '{{fast}}'], flags: [], depth: null };
const names = [...Object.keys(config), 'idle'];
const fill = fillerFor(Object.fromEntries(names.map((name) => [name, { type: 'json' }])), config);

test.each([
  ['{{fast ? --fast}}', ['--fast']],
  ['{{safe?--safe}}', []],
  ['{{idle ? --idle}}', []],
  ['{{safe ? -XX:+Safe : -XX:-Safe}}', ['-XX:-Safe']],
  ['--{{safe ? "" : no-}}safe', ['--no-safe']],
  ['{{passes}}', ['["gvn","a b","{{fast}}"]']],
  ['-p={{passes | join}}', ['-p=gvn,a b,{{fast}}']],
  ['{{passes | join(" | ")}}', ['gvn | a b | {{fast}}']],
  ['-f{{passes | each}}', ['-fgvn', '-fa b', '-f{{fast}}']],
  ['-f{{flags | each}}', []],
  ['{{flags | join}}', ['']],
  ['--depth={{depth}}', ['--depth=null']],
  ['--depth={{depth | each}}', []],
  ['--idle={{idle | join}}', []],
])('the argument %s becomes %j', (word, words) => expect(fill.words([word])).toEqual(words));

test('a file repeats a line for each item, and keeps the braces of another language', () => {
  expect(fill.text('run {{passes | each}}\n{{ fast | upper }} {{ x ? y : z }}\n')).toBe(
    'run gvn\nrun a b\nrun {{fast}}\n{{ fast | upper }} {{ x ? y : z }}\n',
  );
});

test('a misspelt name or filter in a command is an error', () => {
  const faults = checkEvaluator({ command: ['bench', '{{fsat ? -f}}', '{{passes | jion}}'] }, names);
  expect(faults).toMatchObject([
    { path: ['command', 1], message: expect.stringContaining('Did you mean {{fast}}?') },
    { path: ['command', 2], message: expect.stringContaining('unknown filter') },
  ]);
});

test("a kind of file spells a value as that file's reader needs it, and quotes it only in a file", () => {
  const { text, words } = fillerFor({}, { lr: 1e-7, fast: false, mode: 'a b', depth: null });
  expect(text('{{fast | python}} {{mode | env}} {{fast | ini(Yes)}}')).toBe('False "a b" No');
  expect(words(['{{mode | env}}', '{{fast | python}}'])).toEqual(['a b', 'False']);
  expect([text('{{lr}}', 'a.yml'), text('{{lr}}', 'a.txt')]).toEqual(['1.0e-7', '1e-7']);
  expect(() => text('{{depth | toml}}')).toThrow('"depth" can\'t be written: TOML has no null');
});
