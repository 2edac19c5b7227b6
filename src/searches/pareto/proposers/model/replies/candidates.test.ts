import { expect, test } from 'vitest';
import { readJsonAt } from '../../../../../models/text/lenient-json';
import { readCandidates } from './candidates';
import fc from 'fast-check';

const parameters = { batch: { type: 'int', low: 1, high: 256 }, note: { type: 'text' } };
const read = (text, cutOff = false) => readCandidates({ text, cutOff }, parameters);
const configsIn = (text) => read(text).candidates.map(({ config }) => config);
const LIST = '[{"config": {"batch": 1}}, {"config": {"batch": 2}}]';
const ANSWER = `{"candidates": ${LIST}}`;
const DRAFT = '{"candidates": [{"config": {"batch": 9}}]}';

test.each([
  ['the requested shape', ANSWER],
  ['a fence and prose', `Here's a try:\n\`\`\`json\n${ANSWER}\n\`\`\`\nThat's all.`],
  ['a thinking block', `<think>${DRAFT}</think>${ANSWER}`],
  ['thinking whose opening tag is in the prompt', `${DRAFT}</think>\n{"batch": 1}\n{"batch": 2}`],
  ['a draft before the answer', `${DRAFT}\nBetter:\n${ANSWER}`],
  ['a mention after the answer', `${ANSWER}\nI left out [{"batch": 9}] as too large.`],
  ['an empty list before loose candidates', 'Not {"candidates": []} but:\n1. {"batch": 1}\n2. {"batch": 2}'],
  ['a stray bracket and quote', `In the ['90s style: ${ANSWER}`],
  ['a bare array', LIST],
  ['bare configs', '[{"batch": 1}, {"batch": 2, "reason": "r"}]'],
  ['trailing commas, comments and other quotes', "{candidates: [{'batch': 1,}, // one\n{batch: 2},],}"],
  ['a missing comma between candidates', ANSWER.replace('}, {', '} {')],
  ['a wrapper', `{"result": ${ANSWER}}`],
  ['a list in a string', JSON.stringify({ candidates: LIST })],
  ['configs in strings', JSON.stringify([{ config: '{"batch": 1}' }, { config: '{"batch": 2}' }])],
])('candidates are read from %s', (_, text) => {
  expect(configsIn(text)).toEqual([{ batch: 1 }, { batch: 2 }]);
});

test('braces in prose, a draft in thinking and a brace in a string leave the final JSON', () => {
  const answer =
    '{"candidates": [{"config": {"note": "} </think>"}, "reason": "a }", "parents": [3, "#4"]}]}';
  expect(read(`Take {batch} from {1, 2}.\n<thinking>${DRAFT}</thinking>\n${answer}`)).toEqual({
    candidates: [{ config: { note: '} </think>' }, reason: 'a }', parents: [3, 4] }],
  });
});

test('one bare object is a candidate, and its values are left for validation to judge', () => {
  expect(read('{"Batch": "999", "note": NaN, "parents": "1, 2"}').candidates).toEqual([
    { config: { Batch: '999', note: 'NaN' }, reason: null, parents: [1, 2] },
  ]);
});

test('parameters may be called config or reason', () => {
  const named = { config: { type: 'json' }, reason: { type: 'text' } };
  const config = { config: { a: 1 }, reason: 'x' };
  for (const item of [config, { config }]) {
    const { candidates } = readCandidates({ text: JSON.stringify([item]), cutOff: false }, named);
    expect(candidates).toEqual([{ config, reason: null, parents: [] }]);
  }
});

test.each([
  ['the requested shape', '{"candidates": [', ', ', ']}'],
  ['a fenced array', `<think>${DRAFT}</think>\n\`\`\`json\n[\n`, ',\n', '\n]\n```'],
  ['an array in a sentence', 'Try [', ', ', '].'],
  ['one object a line', '', '\n', '\n'],
])('%s, cut at any position, keeps exactly the complete candidates', (_, before, between, after) => {
  const candidates = [128, 64, 32].map((batch) => ({
    reason: 'unlike {batch: 7}, "}]" \\',
    config: { note: '[{"batch": 5}]', batch },
    parents: [12],
  }));
  const items = candidates.map((candidate) => JSON.stringify(candidate));
  const text = before + items.join(between) + after;
  for (let end = 0; end <= text.length; end++) {
    const cut = text.slice(0, end);
    const complete = candidates.filter((_, index) => cut.includes(items[index]));
    const unreadable = complete.length > 0 ? undefined : expect.stringContaining('cut off');
    expect(read(cut, true), cut).toEqual({ candidates: complete, unreadable });
  }
});

test.each([
  ['<think>only</think>', 'empty'],
  ['I cannot {help}.', 'no JSON'],
  ['{"candidates": []}', 'no JSON'],
  ['{"batch": 12, "no', 'cut off'],
])('%s is unreadable, and the cause is given', (text, cause) => {
  expect(read(text)).toEqual({ candidates: [], unreadable: expect.stringContaining(cause) });
});

test('strict JSON is read as JSON.parse reads it', () => {
  fc.assert(
    fc.property(fc.json({ stringUnit: 'binary' }), (json) => {
      const text = `[${json}]`;
      expect(readJsonAt(text, 0)).toEqual({ status: 'whole', value: JSON.parse(text), end: text.length });
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('any text gives candidates or a cause, and one diagnosis for each failure', () => {
  const pieces = [
    ...'{}[]:,"\'\\\n 1',
    '"batch"',
    '"config"',
    '"candidates"',
    '"insights"',
    '{"batch":1}',
    '/*',
    '<think>',
    '</think>',
  ];
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...pieces), maxLength: 30, size: 'max' }), (text) => {
      const { candidates, unreadable } = read(text);
      expect(candidates.length === 0).toBe(unreadable !== undefined);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test.each(['[', '{', '{"a":', '["', '[/*', '<think>'])('4 MB of %s is unreadable', (unit) => {
  expect(read(unit.repeat(4e6 / unit.length))).toEqual({ candidates: [], unreadable: expect.any(String) });
});

test('a belief that names parameters is no candidate, even if the reply has no others', () => {
  const notes = '"beliefs": [{"type": "fails", "when": {"batch": 9}}, {"batch": 8}]';
  expect(configsIn(`{${notes}, "candidates": ${LIST}}`)).toEqual([{ batch: 1 }, { batch: 2 }]);
  expect(read(`{${notes}}`).unreadable).toContain('no JSON with candidates');
  expect(read(`{${notes}, "candi`, true).unreadable).toContain('cut off');
});
