import { expect, test } from 'vitest';
import { groupByCause, mainLineOf, maskNumbers } from './causes';

test.each([
  ['needs 1,024.5MB of 16 GB.', 'needs #MB of # GB.'],
  ['loss=-1.5e-7 at 0xFF, rate .5', 'loss=# at #, rate #'],
  ['fp16 and x_2 in größe2', 'fp16 and x_2 in größe2'],
])('"%s" is masked as "%s"', (message, pattern) => {
  expect(maskNumbers(message)).toBe(pattern);
});

test('failures are grouped by phase and wording, the most common first and then the earliest', () => {
  const failures = [
    ['validate', 'needs 3 GB'],
    ['evaluate', 'no fp16'],
    ['evaluate', 'needs 9 GB'],
    ['evaluate', 'needs 12.5 GB'],
  ].map(([phase, message], id) => ({ id, failure: { phase, message } }));
  expect(groupByCause(failures).map(({ candidates }) => candidates.map(({ id }) => id))).toEqual([
    [2, 3],
    [0],
    [1],
  ]);
});

test.each([
  'Loading\nKeyError: 1\n',
  'Traceback (most recent call last):\n  File "a.py", line 1\nKeyError: 1',
  'KeyError: 1\nSee the guide.\nTraceback (most recent call last):\n  File "a.py", line 1\n    x[1]\n    ~^^^',
])('the main line of %j is its exception', (message) => {
  expect(mainLineOf(message)).toBe('KeyError: 1');
});
