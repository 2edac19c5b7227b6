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
