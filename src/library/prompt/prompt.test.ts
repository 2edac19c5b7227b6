import { expect, onTestFinished, test } from 'vitest';
import { startProvider } from '../../test-support/provider-server';
import { isReflection, scriptedPrompts, TEAMS } from '../../test-support/scripted-prompts';
import { optimize } from '../index';

const { steps, metric, ...OWN } = TEAMS;

async function scripted() {
  const { url, requests, close } = await startProvider(scriptedPrompts);
  onTestFinished(close);
  return {
    requests,
    model: { provider: 'compatible', baseUrl: url, model: 'reflector', key: 'marked-key-123456' },
  };
}

function pipeline({ system }, { text, team }) {
  const output = scriptedPrompts({ system, prompt: text });
  const right = output.toLowerCase() === `${team}.`;
  const trace = [
    { name: 'search', found: ['first page', 'second page'] },
    { component: 'system', input: `routed ${text}`, output },
    { component: 'polish', input: 'polished' },
  ];
  return { score: Number(right), output, trace, feedback: right ? '' : `Wrong: the answer is "${team}"` };
}

test('a function improves a prompt, and a resumed run pays for no row twice', async () => {
  const { model } = await scripted();
  const controller = new AbortController();
  const paid = [];
  let resume = '';
  const options = {
    ...{ model, seed: 1, budget: 200, concurrency: 1, save: (line) => (resume += line) },
    evaluate(components, row) {
      paid.push(JSON.stringify([components, row.id]));
      return pipeline(components, row);
    },
  };
  const onEvent = ({ type }) => type === 'row-scored' && paid.length === 30 && controller.abort();
  expect((await optimize(OWN, { ...options, onEvent, signal: controller.signal })).status).toBe('paused');
  const result = await optimize(OWN, { ...options, resume });
  expect(result).toMatchObject({ test: { verdict: 'better' }, evaluations: paid.length });
  expect(new Set(paid).size).toBe(paid.length);
  expect(resume).not.toContain(model.key);
  await expect(
    optimize({ ...OWN, components: { system: 'Other.' } }, { ...options, resume }),
  ).rejects.toThrow('differs in "components"');
});

test("a reflection reads its component's steps of a trace and those of none, and the log has them all", async () => {
  const { model, requests } = await scripted();
  let log = '';
  await optimize(
    { ...OWN, components: { ...OWN.components, polish: 'Be kind.' } },
    { model, evaluate: pipeline, seed: 1, generations: 1, save: (line) => (log += line) },
  );
  const { prompt } = requests.find(isReflection);
  expect(prompt).toMatch(
    /found: first page\nsecond page\nStep 2, system, which used your text:\ninput: routed/,
  );
  expect([prompt, log].map((text) => text.includes('polished'))).toEqual([false, true]);
});

test('the library calls the task model with its own effort, on rows from a file, and a function may score', async () => {
  const { model, requests } = await scripted();
  const file = 'public/examples/message-routing.csv';
  const result = await optimize(
    { ...OWN, steps: [{ ...steps[0], user: '{{message}}' }], dataset: { file, limit: 9 } },
    {
      model,
      taskModel: { model: 'worker' },
      taskEffort: 'low',
      generations: 1,
      score: (output) => output === 'no idea',
    },
  );
  expect(requests[0].body).toMatchObject({ model: 'worker', reasoning_effort: 'low' });
  expect(result).toMatchObject({ test: { seed: 1 }, warnings: [expect.stringContaining('test rows')] });
});

test.each([
  [OWN, {}, 'needs options.evaluate'],
  [TEAMS, { evaluate: pipeline }, 'takes the place of'],
  [TEAMS, { model: undefined }, 'needs options.model'],
  [TEAMS, { minibach: 2 }, 'Did you mean "minibatch"?'],
  [TEAMS, { minibatch: 0 }, 'options.minibatch'],
  [{ ...TEAMS, metric, dataset: { file: 'absent.csv' } }, {}, "dataset.file can't be read: absent.csv"],
])('bad input is refused by name (%#)', async (problem, options, message) => {
  const { model } = await scripted();
  await expect(optimize(problem, { model, ...options })).rejects.toThrow(message);
});
