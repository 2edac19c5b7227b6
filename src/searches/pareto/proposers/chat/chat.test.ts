import { describe, expect, it } from 'vitest';
import { resultOf } from '../../../../analysis/result';
import { describeEstimate } from '../../../../engine/estimate';
import { logLine, readLog } from '../../../../formats/log/read';
import type { Problem } from '../../../../problem/schema';
import { memoryLog } from '../../../../run/log/journal';
import { settingsWith, type Settings } from '../../../../run/settings/settings';
import { describeUsage, usageOf } from '../../../../run/usage';
import { at, connect, essence, plainParts, PROBLEM, proposing } from '../../../../test-support/runs';
import { countAsked, scriptedModel } from '../../../../test-support/scripted-model';
import { estimateRun, Run } from '../../../run';
import { awaitedQuestion, type ChatQuestion } from './question';
import { readPasted } from './reading';

const WITH_TEXT: Problem = { ...PROBLEM, parameters: { ...PROBLEM.parameters, note: { type: 'text' } } };
const scripted = ({ text }: ChatQuestion) => scriptedModel(PROBLEM)({ prompt: text });

/** A run that waits at its first question. */
async function asking(given: Partial<Settings> = {}, problem = PROBLEM) {
  const log = memoryLog();
  const settings = settingsWith({ proposer: 'hybrid', chat: true, seed: 1, budget: 30, ...given });
  let run = await Run.create(problem, settings, { log });
  const parts = plainParts(problem);
  await run.start(parts);
  const question = () => awaitedQuestion(run.state)!;
  /** Answers every question, and gives the questions. */
  async function finish(reply: (question: ChatQuestion) => string | null, { reopening = false } = {}) {
    const reopen = () => {
      if (reopening) run = new Run(readLog(Buffer.from(log.events.map(logLine).join(''))).events, { log });
    };
    const asked: ChatQuestion[] = [];
    while (awaitedQuestion(run.state)) {
      reopen();
      if (reopening) await run.start(parts);
      asked.push(question());
      await run.steer({ type: 'answer', call: question().call, reply: reply(question()) });
      reopen();
      await run.start(parts);
    }
    return { asked, state: run.state };
  }
  return { run, state: run.state, parts, question, finish };
}

describe('a run that asks a chat', () => {
  it.each<Partial<Settings>>([
    {},
    { population: 3 },
    { population: 40 },
    { async: true },
    { proposer: 'model' },
  ])('spends 30 evaluations on at most four questions, with %j', async (settings) => {
    const { asked, state } = await (await asking(settings)).finish(scripted);
    expect([state.stop?.reason, state.evaluations]).toEqual(['budget', 30]);
    expect(asked.length).toBeGreaterThanOrEqual(3);
    expect(asked.length).toBeLessThanOrEqual(4);
    expect(
      state.candidates.some(
        ({ id, author, status }) => id > 10 && author.startsWith('model') && status === 'valid',
      ),
    ).toBe(true);
  });

  it('asks for large batches, takes in the insights, and lets the surrogate work in between', async () => {
    const { asked, state } = await (await asking()).finish(scripted);
    expect(asked.slice(0, 2).map(({ text }) => countAsked({ prompt: text }))).toEqual([6, 10]);
    expect(asked[2]?.text).toContain('Scripted insight');
    expect(state.candidates.filter(({ author }) => author === 'builtin').length).toBeGreaterThan(5);
  });

  it('asks the same questions, each once, and finds the same, however often it is reopened and resumed', async () => {
    const whole = await (await asking()).finish(scripted);
    const broken = await (await asking()).finish(scripted, { reopening: true });
    expect(broken.asked).toEqual(whole.asked);
    expect(broken.state.calls).toHaveLength(whole.asked.length);
    expect(essence(broken.state)).toEqual(essence(whole.state));
  });

  it('keeps its question while the user adds a candidate, and still uses the reply', async () => {
    const { run, state, parts, question } = await asking();
    const first = question();
    await run.steer({ type: 'add', config: at(1) });
    await run.start(parts);
    expect([question(), state.evaluations > 0]).toEqual([first, true]);
    await run.steer({ type: 'answer', call: first.call, reply: proposing(at(2)) });
    await run.start(parts);
    expect(state.candidates[1]).toMatchObject({ config: at(2), status: 'valid' });
    // A second tab may still show the first question.
    await run.steer({ type: 'answer', call: first.call, reply: proposing(at(3)) });
    expect(question().number).toBe(2);
  });

  it('lets the surrogate go on after a skipped question, and asks the next no sooner', async () => {
    const { asked, state } = await (await asking()).finish(() => null);
    expect([state.evaluations, asked.length <= 4]).toEqual([30, true]);
    expect(new Set(state.candidates.map(({ author }) => author))).toEqual(new Set(['builtin']));
  });

  it('refuses to skip where there is no surrogate, and refuses a reply that is of no use', async () => {
    const { run, state, question } = await asking({}, WITH_TEXT);
    const { seq } = state;
    const answer = (reply: string | null) => run.steer({ type: 'answer', call: question().call, reply });
    await expect(answer(null)).rejects.toThrow('the chat proposes every candidate');
    await expect(answer('Sorry.')).rejects.toThrow('no JSON with candidates');
    expect(state.seq).toBe(seq);
  });

  it('counts pastes, and no tokens or cost, whatever the limits and the price', async () => {
    const limits = { maxTokens: 1, maxCostUsd: 0.0001, price: { input: 3, output: 15 } };
    const { asked, state } = await (await asking(limits)).finish(scripted);
    expect([state.stop?.reason, state.charged]).toEqual(['budget', { tokens: 0, costUsd: 0 }]);
    expect(resultOf(state).usage).toMatchObject({ calls: 0, costUsd: 0, pasted: asked.length });
    expect(describeUsage(usageOf(state.calls))).toEqual([`${asked.length} pastes from a chat`]);
    expect(describeEstimate(estimateRun(PROBLEM, state.settings))).toMatch(
      /^Expect 30 evaluations, and (\d.+)?4 questions to copy into your chat\.$/,
    );
  });

  it('can go on with a model that has an API', async () => {
    const { run, state, parts } = await asking({ budget: 8 });
    const { model, requests } = await connect(PROBLEM);
    await run.change({ chat: false });
    expect((await run.start({ ...parts, model })).reason).toBe('budget');
    expect(usageOf(state.calls).calls).toBe(requests.length);
  });
});

describe('a pasted reply', async () => {
  const { state, question } = await asking();
  const candidates = [1, 2, 3].map((x) => ({ config: at(x, 128), reason: 'A try.', parents: [] }));
  const json = JSON.stringify({ insights: ['x matters.'], candidates }, null, 2);
  const cut = json.slice(0, json.lastIndexOf('128') + 2);
  const curly = (text: string) => text.replace(/"([^"\n]*)"/g, '“$1”');
  const fenced = (text: string) => `\`\`\`json\n${text}\n\`\`\``;
  const xsIn = (pasted: string) => readPasted(pasted, state).candidates.map(({ config }) => config.x);

  it.each(
    Object.entries({
      'prose and a fence': `Sure! I kept {x} low [see below]:\n\n${fenced(json)}\n\nWould you like “more”?`,
      'a label and a button': `ChatGPT said:\njson\nCopy code\n${json}\nLet me know.`,
      'a label on the same line': `jsonCopyEdit${json}`,
      'curly quotes': `Here’s the “answer”:\n${curly(json)}`,
      'curly quotes on one line': curly(JSON.stringify(JSON.parse(json))),
      'Windows line ends and hard spaces': fenced(curly(json))
        .replaceAll('\n', '\r\n')
        .replaceAll(' ', '\u00a0'),
      'escapes for Markdown': json.replace(/[[\]]/g, '\\$&'),
      'a second block that goes on': `${fenced(cut)}\nContinuing:\n${fenced(json.slice(cut.length))}`,
      'the whole conversation': `You said:\n${question().text}\nThe chat said:\n${json}`,
    }),
  )('is read whole with %s', (_, pasted) => {
    const reading = readPasted(pasted, state);
    expect(reading).toMatchObject({ usable: true, summary: 'Read 3 candidates, 1 insight.', followUp: null });
    expect(reading.candidates.map(({ config }) => config)).toEqual(candidates.map(({ config }) => config));
  });

  it.each([
    cut,
    curly(cut),
    `${fenced(cut)}\nContinue generating`,
    `json\n${cut}\n\nMessage limit reached. Try later.`,
  ])('gives its complete candidates, and never half a number, if it is cut off (%#)', (pasted) => {
    expect(xsIn(pasted)).toEqual([1, 2]);
    const { usable, summary, followUp } = readPasted(pasted, state);
    expect([usable, summary, followUp]).toEqual([
      true,
      expect.stringContaining('cut off'),
      expect.any(String),
    ]);
  });

  it('shows the candidates of a mixture as the run will take them', async () => {
    const share = { type: 'int', low: 0, high: 100 } as const;
    const constraints = ['x + y === 100', 'x <= 70'];
    const mixture = await asking({}, { ...PROBLEM, parameters: { x: share, y: share }, constraints });
    const reply = proposing({ x: 41, y: 61 }, { x: 80, y: 20 }, { x: 10, y: 10 });
    expect(readPasted(reply, mixture.state).candidates).toMatchObject([
      { config: { x: 40, y: 60 }, fault: null },
      { fault: 'it breaks the constraint x <= 70.' },
      { fault: 'it breaks the constraint x + y === 100.' },
    ]);
  });

  it('names the candidates that will be left out', () => {
    const { summary, candidates } = readPasted(proposing(at(1), at(1), at(5000)), state);
    expect(summary).toBe('Read 3 candidates. Of the candidates, 2 will be left out.');
    expect(candidates.map(({ fault }) => fault)).toEqual([
      null,
      'it has been proposed before.',
      expect.stringContaining('5000'),
    ]);
  });

  it.each([
    ['Try x = 3 and y = 4.', 'no JSON'],
    [json.slice(0, 70), 'cut off'],
    [proposing(at(5000)), '5000'],
  ])('gets a follow-up that names the fault and the form, if nothing can be used (%#)', (pasted, fault) => {
    const { usable, followUp } = readPasted(pasted, state);
    expect(usable).toBe(false);
    expect(followUp).toContain(fault);
    expect(followUp).toContain('{"x": VALUE, "y": VALUE}');
  });

  it('is not confused with the prompt or the follow-up, which may still be on the clipboard', () => {
    for (const own of [question().text, readPasted('No.', state).followUp!])
      expect(readPasted(own, state)).toMatchObject({ usable: false, followUp: null, candidates: [] });
  });
});
