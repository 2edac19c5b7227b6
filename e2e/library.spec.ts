import { resolve } from 'node:path';
import { expect } from '@playwright/test';
import { readLog } from '../src/formats/log/read';
import { scriptedModel } from '../src/test-support/scripted-model';
import { test } from './support/cli';
import { serveFolder } from './support/static';
import { SMALL } from './support/workbench';

const library = () => import(resolve('dist/library/index.js'));
const PROBLEM = { ...SMALL, constraints: ['x + y / 100 <= 1.5'] };
const evaluate = new Function(`${SMALL.evaluator.source} return evaluate;`)();
const essence = ({ candidates, front, best }) => ({
  front,
  best,
  candidates: candidates.map(({ config, objectives }) => ({ config, objectives })),
});

test('optimize gives the run of the command line, in Node and in a browser', async ({
  paretoscope,
  write,
  page,
}) => {
  const [heard, generations]: unknown[][] = [[], []];
  const result = await (
    await library()
  ).optimize(PROBLEM, {
    ...{ evaluate, budget: 20, seed: 4 },
    onCandidate: ({ id }) => heard.push(id),
    onGeneration: ({ evaluations }) => generations.push(evaluations),
    onEvent() {
      throw new Error('A listener that fails.');
    },
  });
  const { stdout } = await paretoscope([
    'run',
    write('p.json', PROBLEM),
    ...'--budget 20 --seed 4 --json'.split(' '),
  ]);
  expect(essence(result)).toEqual(essence(JSON.parse(stdout)));
  expect(heard.toSorted((a, b) => a - b)).toEqual(result.candidates.map(({ id }) => id));
  expect(generations).toHaveLength(result.generations.length - 1);
  expect(result.candidates.find(({ failure }) => failure).failure.message).toMatch(/^too hot/);

  const site = await serveFolder('dist/library', '/lib/');
  await page.goto(`${site.url}index.js`);
  const inBrowser = await page.evaluate(
    `import('./index.js').then(({ optimize }) => optimize(${JSON.stringify(PROBLEM)}, { budget: 20, seed: 4, evaluate: ${SMALL.evaluator.source} }))`,
  );
  await site.close();
  expect(essence(inBrowser)).toEqual(essence(result));
});

test('an abort leaves a hanging function behind, and the saved lines go on to the same run', async () => {
  const { optimize } = await library();
  const options = { budget: 14, seed: 1, concurrency: 1 };
  const controller = new AbortController();
  let [text, calls] = ['', 0];
  const save = (line) => (text += line);
  const hangsOnce = (config) => (++calls === 10 ? new Promise(() => controller.abort()) : evaluate(config));
  const first = await optimize(SMALL, { ...options, save, signal: controller.signal, evaluate: hangsOnce });
  expect([first.status, first.stopReason, first.evaluations]).toEqual(['paused', 'paused', 9]);
  const second = await optimize(SMALL, { save, resume: text, evaluate: hangsOnce });
  expect(calls).toBe(15);
  expect(essence(second)).toEqual(essence(await optimize(SMALL, { ...options, evaluate })));
  expect(readLog(Buffer.from(text)).state.evaluations).toBe(14);
  await expect(optimize({ ...SMALL, name: 'other' }, { evaluate, resume: text })).rejects.toThrow(
    'another name',
  );
  await expect(optimize(SMALL, { evaluate, resume: text.slice(0, -9) })).rejects.toThrow(
    "can't be continued",
  );
  expect((await optimize(SMALL, { evaluate, signal: AbortSignal.abort() })).evaluations).toBe(0);
});

test('ask gives the candidates that wait until each is told, and nothing once the budget is spent', async () => {
  const session = await (await library()).createSession(PROBLEM, { budget: 7, seed: 1, batchSize: 3 });
  const batch = await session.ask();
  await expect(session.tell(batch[0].id, { time: 1 })).rejects.toThrow('quality is missing');
  await session.tell(batch[1].id, { error: 'It broke.' });
  await expect(session.tell(batch[1].id, { time: 1, quality: 1 })).rejects.toThrow('awaits no more');
  expect((await session.ask()).map(({ id }) => id)).toEqual([1, 3]);
  for (let next; (next = await session.ask()).length > 0;)
    await Promise.all(next.map(({ id, config }) => session.tell(id, { time: config.x, quality: config.y })));
  expect(session.result()).toMatchObject({ stopReason: 'budget', evaluations: 7 });
});

test('a model is reached with its key, which no saved line holds, and bad input names its place', async ({
  provider,
}) => {
  const { optimize } = await library();
  const { url, requests } = await provider(scriptedModel(SMALL));
  const lines: string[] = [];
  const model = { provider: 'compatible', baseUrl: url, model: 'scripted', key: 'marked-key-123456' };
  const { candidates } = await optimize(SMALL, {
    evaluate,
    model,
    budget: 6,
    save: (line) => lines.push(line),
  });
  expect(candidates[0].author).toBe('model-initial');
  expect([JSON.stringify(requests[0]), lines.join('')].map((text) => text.includes(model.key))).toEqual([
    true,
    false,
  ]);

  await expect(
    optimize({ ...SMALL, objectives: [{ name: 'a', goal: 'less' }] }, { evaluate }),
  ).rejects.toThrow('objectives[0].goal');
  await expect(optimize(SMALL, { evaluate, budgt: 3 })).rejects.toThrow('Did you mean "budget"?');
  await expect(optimize(SMALL, { evaluate, budget: -1 })).rejects.toThrow('options.budget');
  await expect(optimize(SMALL, {})).rejects.toThrow('options.evaluate');
});

test('a saved run goes on with a higher budget and new words in its problem, but not with another seed', async () => {
  const { optimize } = await library();
  let resume = '';
  await optimize(SMALL, {
    evaluate,
    proposer: 'random',
    seed: 1,
    generations: 1,
    save: (line) => (resume += line),
  });
  const reworded = {
    ...SMALL,
    objectives: SMALL.objectives.map((objective) => ({ ...objective, unit: 'points' })),
  };
  expect((await optimize(reworded, { evaluate, resume, budget: 40 })).evaluations).toBe(40);
  await expect(optimize(SMALL, { evaluate, resume, seed: 2 })).rejects.toThrow('options.seed');
});
