import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fenced } from '../../../models/text/layout';
import { readGrade } from '../scoring/scorers/judge';
import { readRewrite } from './reply';

const read = (text, cutOff = false) => readRewrite({ text, cutOff }, ['Old.']);
const INNER = 'Answer so:\n```json\n{"a": 1}\n```\nNo more.';

test.each([
  ['```\nNew.\n```', 'New.'],
  ['Because.\r\n```markdown\r\nNew.\r\n```\r\nHope it helps.', 'New.'],
  ['``` text\nNew.\n```', 'New.'],
  ['```New text here.```', 'New text here.'],
  ['Here: ```\nNew.```', 'New.'],
  ['```text\nNew.', 'New.'],
  ['New.', 'New.'],
  [`\`\`\`text\n${INNER}\n\`\`\``, INNER],
  [`\`\`\`\`\n${INNER}\n\`\`\`\`\nSee \`\`\` above.`, INNER],
  ['The old one:\n```\nOld.\n```\nThe new one:\n```\nNew.\n```', 'New.'],
  ['<think>Maybe\n```\nDraft.\n```</think>\n```\nNew.\n```', 'New.'],
  ['Maybe\n```\nDraft.\n```\n</think>\n```\nNew.\n```', 'New.'],
  [
    '```\nReason in <thinking> tags, and end with </thinking>.\n```',
    'Reason in <thinking> tags, and end with </thinking>.',
  ],
  ['Reason between <think> and </think>, then answer.', 'Reason between <think> and </think>, then answer.'],
])('%j gives its text', (reply, text) => {
  expect(read(reply)).toMatchObject({ text });
});

test.each([
  ['<think>Maybe ```\nDraft.\n```', false],
  ['Let me see.\n<thinking>Maybe', false],
  ['```\nNew, and th', true],
  ['<think>Done.</think>', false],
  [' ', false],
])('%j is a failed reflection', (reply, cutOff) => {
  expect(read(reply, cutOff)).toHaveProperty('fault');
});

test('any text comes back whole from its fence', () => {
  const line = fc.constantFrom('```', '```js', '````', 'word', 'two words', '</think>', '{{x}}', '');
  fc.assert(
    fc.property(fc.array(line), (lines) => {
      const text = ['Start here', ...lines, 'End.'].join('\n');
      expect(read(`Why.\n${fenced(text)}`)).toEqual({ text, remarks: 'Why.' });
    }),
    { seed: 1, numRuns: 300 },
  );
});

test.each([
  ['```json\n{"feedback": "Curt.", "score": "0.5",}\n```', 0.5],
  ['<think>{"score": 0}</think>Fine. Score: 1', 1],
  ['0.75', 0.75],
])("the judge's %j is %d", (text, score) => {
  expect(readGrade({ text }).score).toBe(score);
});

test.each(['{"score": 8}', 'Score: 1/5', 'It is good.'])(
  "the judge's %j is an error, and no guess",
  (text) => {
    expect(() => readGrade({ text })).toThrow('the judge gave');
  },
);
