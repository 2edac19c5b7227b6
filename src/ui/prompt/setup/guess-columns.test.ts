import { expect, test } from 'vitest';
import { readTable } from '../../../formats/table/read';
import { guessColumns } from './guess-columns';

const NEW_PROBLEM = { steps: [{ user: '{{input}}' }], metric: { type: 'exact', expected: 'expected' } };
const messages = [
  { role: 'user', content: 'Capital of France?' },
  { role: 'assistant', content: 'Paris' },
];

test.each([
  [{ team: 'billing', ticket: 'I was charged twice', label: 'refund' }, '{{ticket}}', 'label'],
  [{ source: 'atlas', messages }, '{{messages}}', 'messages'],
  [{ messages, source: 'atlas' }, '{{messages}}', 'messages'],
  [{ city: 'Paris', __description: 'A capital', __expected: 'France' }, '{{city}}', '__expected'],
])('in rows such as %j, the input is %s and the answer is in %s', (row, input, expected) => {
  const edits = guessColumns(NEW_PROBLEM, readTable(JSON.stringify([row, row]), {}));
  expect(edits.map(({ value }) => value)).toEqual([input, expected]);
});

test.each([
  [['18', '12,400', '-0.5'], 'number'],
  [['18', 'none'], undefined],
  [['3.1', '3.10'], undefined],
  [['007', '008'], undefined],
])('the answers %j change the scorer of a new problem to %s', (answers, type) => {
  const rows = answers.map((answer) => ({ question: 'How much is it?', answer }));
  const edits = guessColumns(NEW_PROBLEM, readTable(JSON.stringify(rows), {}));
  expect(edits.find(({ path }) => path.join() === 'metric,type')?.value).toBe(type);
});
