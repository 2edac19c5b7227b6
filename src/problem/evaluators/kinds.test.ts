import { expect, test } from 'vitest';
import { describeFault } from '../../formats/documents/problem-file';
import { PROBLEM } from '../../test-support/runs';
import { parseProblem } from '../checking/parse';

const command = ['node', 'bench.js'];

test.each([
  [{ command, files: { '../x': '' } }, 'evaluator.files["../x"] must not hold ".."'],
  [{ command, files: { 'a\\..\\..\\x': '' } }, 'must not hold ".."'],
  [{ command, files: { '/tmp/x': '' } }, 'must be relative'],
  [{ command, files: { 'C:x': '' } }, 'must be relative'],
  [{ command, link: ['.'] }, 'evaluator.link[0] must be a path inside'],
  [{ command, files: { a: '{{xx}}' } }, 'uses "xx", which is not a parameter. Did you mean {{x}}?'],
  [{ command: ['run', { '{x}': null }] }, 'put a placeholder in quotes'],
  [{ command: 'python3 bench.py' }, 'must be a list, since no shell splits it: ["python3","bench.py"]'],
  [{ url: 'localhost:8000' }, 'evaluator.url must begin with http'],
  [{ url: 'http://me:secret@localhost/' }, 'must not hold a user name or password'],
])('%j is refused', (evaluator, message) => {
  expect(parseProblem({ ...PROBLEM, evaluator }).errors.map(describeFault)).toEqual([
    expect.stringContaining(message),
  ]);
});
