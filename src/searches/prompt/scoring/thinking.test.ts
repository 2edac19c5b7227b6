import { expect, test } from 'vitest';
import { evolved, evolving } from '../../../test-support/prompt-runs';
import { afterThinking } from '../../../test-support/provider-harness';
import { scriptedPrompts, teamRows } from '../../../test-support/scripted-prompts';
import { estimateRun } from '../../run';

const dataset = { rows: teamRows(18), id: 'id', split: { train: 6, validation: 6, test: 6 } };
const isJudge = ({ system }) => system.startsWith('You grade');
const answer = (request) => (isJudge(request) ? '{"score": 0.5}' : String(scriptedPrompts(request)));
const scores = ({ evolution }) =>
  Object.fromEntries([...evolution.results].map(([key, { score }]) => [key, score]));
const thinking = (tokensFor: (request) => number) => (request) =>
  afterThinking(tokensFor(request), request, answer(request));

test.each([[{}], [{ metric: { type: 'judge', rubric: 'Right?' } }]])(
  'models that think give the scores of those that do not, for one lost call each (%j)',
  async (more) => {
    const plan = { problem: { dataset, ...more }, settings: { generations: 2 } };
    const plain = await evolved({ ...plan, respond: answer });
    const slow = await evolved({ ...plan, respond: thinking(() => 15_000) });
    expect(scores(slow)).toEqual(scores(plain));
    expect(slow.requests.length - plain.requests.length).toBeLessThanOrEqual(2 * 4);
    expect(slow.state.calls.filter(({ reply }) => reply?.cutOff && !reply.thought)).toEqual([]);
  },
);

test('a cap that cuts a row off pauses the run, and may then be raised though other rows have scores', async () => {
  const plan = { problem: { dataset }, settings: { generations: 1, maxOutputTokens: 3000 } };
  const slow = await evolved({ ...plan, respond: thinking(({ index }) => (index < 2 ? 100 : 15_000)) });
  const { run, parts, stop } = slow;
  expect(stop).toMatchObject({ reason: 'provider', message: expect.stringContaining('--max-output-tokens') });
  expect(Object.keys(scores(slow))).toHaveLength(2);
  await expect(run.change({ maxOutputTokens: 2000 })).rejects.toThrow("can't be compared");
  await run.change({ maxOutputTokens: null });
  expect((await run.start(parts)).reason).toBe('generations');
  expect(scores(slow)).toEqual(scores(await evolved(plan)));
});

test('a row on which the model thinks without end pauses the run, and is an error if it does so again', async () => {
  const prompts: string[] = [];
  const slow = await evolved({
    problem: { dataset },
    settings: { generations: 0, concurrency: 1 },
    respond: thinking(({ prompt }) => (prompts.push(prompt) > 1 && prompt === prompts[1] ? Infinity : 100)),
  });
  expect(slow.stop.reason).toBe('provider');
  expect(Object.values(scores(slow))).not.toContain(null);
  expect((await slow.run.start(slow.parts)).reason).toBe('generations');
  expect(Object.values(scores(slow)).filter((score) => score === null)).toHaveLength(1);
});

test('an output that is cut off without thinking is asked for once more, and is never graded', async () => {
  const { evolution, requests } = await evolved({
    problem: { dataset },
    settings: { generations: 0, concurrency: 1 },
    respond: (request) =>
      [1, 2].includes(request.index) ? { text: answer(request), cutOff: true } : undefined,
  });
  expect(requests.slice(1, 4).map(({ body }) => body.max_tokens)).toEqual([1024, 8192, 1024]);
  expect([...evolution.results.values()][1]).toMatchObject({
    score: null,
    error: {
      source: 'task',
      message: expect.stringMatching(/after \d+ tokens?, so it was not graded.*shorter answer/),
    },
  });
});

test('an answer that is followed by its reasoning is kept', async () => {
  const plan = { problem: { dataset }, settings: { generations: 0 } };
  const { evolution } = await evolved({
    ...plan,
    respond: () => '<answer>billing</answer>\n<reasoning>Money.</reasoning>',
  });
  expect([...evolution.results.values()][0]?.output).toBe('<answer>billing</answer>');
});

test('each model gets its own effort, and only an effort that scores rows is fixed', async () => {
  const settings = { generations: 1, effort: 'high', taskEffort: 'low' } as const;
  const { requests, run } = await evolved({ problem: { dataset }, settings });
  expect(new Set(requests.map(({ body }) => `${body.model} ${body.reasoning_effort}`))).toEqual(
    new Set(['worker low', 'reflector high']),
  );
  await run.change({ effort: null });
  await expect(run.change({ ...{ taskEffort: 'high' }, effort: null })).rejects.toThrow(
    "the task model's effort from low to high",
  );
});

test('an estimate counts the thinking that an effort asks for', async () => {
  const { problem, state } = await evolving({ problem: { dataset }, settings: { budget: 100 } });
  const [plain, thinking] = [{}, { taskEffort: 'medium' }].map((more) =>
    estimateRun(problem, { ...state.settings, ...more }),
  );
  expect(thinking.tokens.high - plain.tokens.high).toBeCloseTo(100 * 12_000, -1);
});
