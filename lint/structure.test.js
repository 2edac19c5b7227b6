import { resolve } from 'node:path';
import { Linter } from 'eslint';
import { expect, test } from 'vitest';
import structure from './structure.js';

const rules = { 'structure/layers': 'error', 'structure/no-cycle': 'error' };
const messagesFor = (path, code) =>
  new Linter()
    .verify(code, { files: ['**/*.ts'], plugins: { structure }, rules }, resolve('src', path))
    .map(({ message }) => message)
    .join('\n');

test.each([
  ['run/candidate.ts', "import '../engine/engine';", 'only from the layers below'],
  ['pareto/dominance.ts', "import '../numeric/random';", 'only from the layers below'],
  ['engine/refusal.ts', "import('./engine');", 'engine/refusal.ts → engine/engine.ts → engine/refusal.ts'],
  ['ui/main.ts', "import 'node:fs';", 'may need Node'],
  ['ui/main.ts', "import '../storage/node/file-log';", 'may need Node'],
  ['cli/main.ts', "import '../searches/prompt/search';", 'through the table of searches'],
  ['run/a.test.ts', "import '../../e2e/support/cli';", 'imports from e2e'],
])('in %s, the linter refuses %s', (path, code, reason) => {
  expect(messagesFor(path, code)).toContain(reason);
});

test('the linter accepts an import from a lower layer', () => {
  expect(messagesFor('cli/main.ts', "import 'node:fs'; import '../engine/engine';")).toBe('');
});
