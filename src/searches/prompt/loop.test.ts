import { describe, expect, test } from 'vitest';
import { resultOf } from '../../analysis/result';
import { logLine, readLog } from '../../formats/log/read';
import { memoryLog } from '../../run/log/journal';
import { essenceOf, evolved, evolving } from '../../test-support/prompt-runs';
import { blocksIn, isReflection, scriptedPrompts, teamRows } from '../../test-support/scripted-prompts';
import { Run } from '../run';
import { resultOn } from './state/state';
import { withdrawals } from './steer';

const reflecting = (reply) => (request) =>
  isReflection(request) ? (typeof reply === 'function' ? reply(request) : reply) : undefined;
const code = (source: string) => ({ type: 'code', source });
const EAGER = { lookahead: false };

test('a run improves the prompt, never shows the search a test row, and gives a verdict inside its budget', async () => {
  const { result, requests, problem, events } = await evolved({ settings: { budget: 150 } });
  expect(result).toMatchObject({ test: { seed: 0, verdict: 'better', rows: 20, reused: false } });
  expect(result.test.interval[0]).toBeGreaterThan(0);
  expect(result.front).toContain(result.best);
  expect(result.evaluations).toBeLessThanOrEqual(150);
  expect(requests.filter((request) => !isReflection(request))).toHaveLength(result.evaluations);
  const { validation, test: held } = problem.original.dataset;
  const reflections = requests
    .filter(isReflection)
    .map(({ prompt }) => prompt)
    .join();
  expect([...validation, ...held].filter(({ fields }) => reflections.includes(fields.text))).toEqual([]);
  const tested = requests.map(({ prompt }) => held.some(({ fields }) => fields.text === prompt));
  expect(tested.slice(tested.indexOf(true))).toEqual(new Array(40).fill(true));
  expect(resultOf(readLog(Buffer.from(events.map(logLine).join(''))).state)).toEqual(result);
});

test("a test row's score changes nothing that a continued search goes by", async () => {
  const { problem } = await evolving({});
  const held = JSON.stringify(problem.original.dataset.test.map(({ id }) => id));
  const metric = code(`function evaluate(output, row) { return ${held}.includes(row.id) ? 5 : 0; }`);
  const { evolution, result } = await evolved({ problem: { metric }, settings: { generations: 1 } });
  expect(result.test.seed).toBe(5);
  expect(evolution.perfect).toBe(1);
});

test('a budget that is too small for the seed and one iteration is refused with the number that is needed', async () => {
  await expect(evolving({ settings: { budget: 77 } })).rejects.toThrow('at least 78 metric calls');
  const { result } = await evolved({ settings: { budget: 78 } });
  expect(result).toMatchObject({ status: 'paused', stopReason: 'budget', evaluations: 78, best: 2 });
});

test('a budget that ends in a validation is not passed, and the half-validated child is not the best', async () => {
  const { events, parts } = await evolved({ settings: { budget: 200, generations: 2 }, evolution: EAGER });
  const second = events.findLastIndex(({ type }) => type === 'validation-began');
  const run = new Run(events.slice(0, second + 1), { log: memoryLog() });
  const budget = run.state.evaluations + 40 + 9;
  await run.change({ budget });
  await run.start(parts);
  const result = resultOf(run.state);
  expect(result).toMatchObject({ status: 'paused', stopReason: 'budget', best: 2, test: { candidate: 2 } });
  expect(result.evaluations).toBeLessThanOrEqual(budget);
  expect(result.candidates[2]).toMatchObject({ standing: 'validating', validatedRows: 6, objectives: null });

  await run.change({ budget: 200 });
  await run.start(parts);
  expect(resultOf(run.state)).toMatchObject({ best: 3, test: { candidate: 3, reused: true } });
});

test('a seed that is perfect on every training row ends the run promptly, and says why', async () => {
  const prepared = await evolving({
    settings: { budget: 5000 },
    respond: ({ prompt }) => train.find(({ text }) => text === prompt)?.team,
  });
  const train = prepared.problem.original.dataset.train.map(({ fields }) => fields);
  expect(await prepared.run.start(prepared.parts)).toMatchObject({
    status: 'completed',
    message: expect.stringMatching(/seed is perfect on every training row/),
  });
  expect(prepared.requests).toHaveLength(16 + 24 + 20);
  expect(resultOf(prepared.state).test).toMatchObject({ interval: [0, 0], verdict: 'unclear' });
});

describe('what a reflection gives for free', () => {
  const components = { system: 'Name the team for {{name}}.' };
  test.each([
    [
      'is cut off while it thinks',
      { text: '<think>Perhaps ```\nName it {{name}}\n```', cutOff: true },
      'provider',
      /its thinking took the room/,
    ],
    ['is empty', '```\n\n```', 'provider', /held no text/],
    ['is unchanged', '```\nName the team for {{name}}.\n```', 'converged', /unchanged/],
    [
      'loses a placeholder',
      ({ index }) => `\`\`\`\nText ${index}\n\`\`\``,
      'stalled',
      /lost the placeholder {{name}}/,
    ],
    ['passes the cap', ({ index }) => `{{name}} ${index} ${'x'.repeat(200)}`, 'stalled', /the cap is 100/],
  ])('one that %s costs no metric call, and the run ends', async (_, reply, reason, why) => {
    const { result, requests, stop } = await evolved({
      problem: { components, maxLength: 100 },
      settings: { budget: 900 },
      respond: reflecting(reply),
    });
    expect(result).toMatchObject({ stopReason: reason, best: 1 });
    expect(new Set(requests.filter((request) => !isReflection(request)).map(({ system }) => system))).toEqual(
      new Set([components.system]),
    );
    expect(
      result.iterations[1].skip?.message ?? result.candidates[1]?.failure.message ?? stop.message,
    ).toMatch(why);
  });
});

test('a child that is not strictly better is rejected and stays visible, and the parent is never run twice on a row', async () => {
  const { result, requests } = await evolved({
    settings: { generations: 12 },
    respond: reflecting(({ index }) => `Wording ${index}`),
  });
  expect(result.candidates.slice(1).map(({ standing, measured }) => [standing, measured])).toEqual(
    new Array(12).fill(['rejected', true]),
  );
  expect(result.iterations[1].judgement).toEqual({ accepted: false, total: 0, parentTotals: [0] });
  expect(new Set(result.iterations.slice(1, 9).flatMap(({ rows }) => rows)).size).toBe(24);
  const asked = requests.map(({ system, prompt }) => system + prompt);
  expect(new Set(asked).size).toBe(asked.length);
});

test('validation stops once a child is clearly behind, and that child is never the best', async () => {
  const prepared = await evolving({
    settings: { generations: 1 },
    respond: (request) => {
      if (isReflection(request)) return 'Overfitted';
      const { train, validation, test: held } = prepared.problem.original.dataset;
      return (request.system === 'Overfitted' ? train : [...validation.slice(1), ...held]).find(
        ({ fields }) => fields.text === request.prompt,
      )?.fields.team;
    },
  });
  await prepared.run.start(prepared.parts);
  expect(resultOf(prepared.state)).toMatchObject({
    best: 1,
    candidates: [{}, { standing: 'behind', validatedRows: 6, objectives: null }],
  });
});

test('looking ahead validates one child for a line of gains, and without it each is validated', async () => {
  const standings = async (lookahead) =>
    (
      await evolved({ settings: { generations: 3 }, evolution: { lookahead, selector: 'best' } })
    ).result.candidates.map(({ standing }) => standing);
  expect(await standings(true)).toEqual(['validated', 'passed', 'passed', 'validated']);
  expect(await standings(false)).toEqual(['validated', 'validated', 'validated', 'validated']);
});

test("a metric that throws on one row leaves the others' scores with their rows", async () => {
  const metric = code(
    `function evaluate(output, row) { const n = Number(row.id.slice(1)); if (n % 3 === 2) throw new Error('no ' + row.id); return n; }`,
  );
  const { evolution, problem, result } = await evolved({ problem: { metric }, settings: { generations: 1 } });
  for (const { id } of problem.original.dataset.validation) {
    const number = Number(id.slice(1));
    expect(resultOn(evolution, 1, id)).toMatchObject(
      number % 3 === 2
        ? { score: null, error: { source: 'metric', message: `no ${id}` } }
        : { score: number, error: null, output: 'no idea' },
    );
  }
  expect(result.test.errors).toBeGreaterThan(0);
});

test('where lower is better, a lower total wins, and an error never looks like a gain', async () => {
  const source = `function evaluate({ system }, row) { if (system === 'broken') throw new Error('boom'); return { score: system === 'good' ? 20 : 50 + row.id.length, output: system, feedback: 'slow' }; }`;
  const replies = ['broken', 'good'];
  const { result, requests } = await evolved({
    problem: {
      steps: undefined,
      metric: undefined,
      goal: 'min',
      evaluator: { language: 'javascript', source },
    },
    settings: { generations: 2 },
    respond: () => replies.shift(),
  });
  expect(result.candidates.map(({ standing }) => standing)).toEqual(['validated', 'rejected', 'validated']);
  expect(result).toMatchObject({ best: 3, test: { best: 20, verdict: 'better' } });
  expect(result.test.interval[1]).toBeLessThan(0);
  expect(requests[0].prompt).toMatch(
    /Output:\nName the team\.\nScore \(lower is better\): 5\d\nFeedback: slow/,
  );
});

test('an outage is no score: the run pauses, and resumes without scoring anything twice', async () => {
  let down = true;
  const { run, parts, state, requests, evolution } = await evolving({
    settings: { budget: 110, concurrency: 1 },
    respond: ({ index }) => (down && index >= 20 ? { status: 503 } : undefined),
  });
  expect(await run.start(parts)).toMatchObject({ status: 'paused', reason: 'provider' });
  expect([...evolution.results.values()].filter(({ error }) => error)).toEqual([]);
  down = false;
  await run.start(parts);
  const whole = await evolved({ settings: { budget: 110 } });
  expect(essenceOf(state)).toEqual(essenceOf(whole.state));
  expect(requests).toHaveLength(whole.requests.length + 3);
});

test('a row that is too long for the task model is an error on that row alone', async () => {
  const { evolution, problem, stop } = await evolved({
    settings: { generations: 0 },
    respond: ({ index }) =>
      index === 3
        ? {
            status: 400,
            body: {
              error: {
                code: 'context_length_exceeded',
                message: "This model's maximum context length is 8 tokens",
              },
            },
          }
        : undefined,
  });
  expect(stop.status).toBe('completed');
  expect(
    problem.original.dataset.validation.flatMap(({ id }) => resultOn(evolution, 1, id).error?.source ?? []),
  ).toEqual(['task']);
});

test('later steps get earlier outputs, braces in data stay text, and the judge sees an object as JSON', async () => {
  const rows = teamRows(3).map((row) => ({ ...row, text: { asks: '{{system}}' } }));
  const { requests, result } = await evolved({
    problem: {
      steps: [{ name: 'plan', system: '{{system}}', user: '{{text}}' }, { user: 'Plan: {{plan}}' }],
      dataset: { rows },
      metric: { type: 'judge', rubric: 'Be kind.' },
    },
    settings: { generations: 0 },
    respond: ({ prompt }) =>
      prompt.includes('Be kind.')
        ? '{"feedback": "Curt.", "score": 0.25}'
        : `<think>hm</think>{{text}} ${prompt.length}`,
  });
  expect(requests.slice(0, 2).map(({ prompt }) => prompt)).toEqual([
    '{"asks":"{{system}}"}',
    'Plan: {{text}} 21',
  ]);
  expect(requests[2].prompt).toContain('text: {"asks":"{{system}}"}');
  expect(requests.slice(0, 3).map(({ body }) => body.model)).toEqual(['worker', 'worker', 'reflector']);
  expect(result).toMatchObject({ evaluations: 2, test: { seed: 0.25 } });
});

test('the log caps long texts and keeps hashes of prompts, but scores the whole output and never cuts a candidate', async () => {
  const long = 'y'.repeat(20_000);
  const plan = {
    problem: { metric: { type: 'contains', expected: 'team' }, dataset: { rows: teamRows(3, 1) } },
    settings: { generations: 1 },
    respond: (request) =>
      isReflection(request) ? long : `${'x '.repeat(10_000)}${request.system === long ? 'team0' : ''}`,
  };
  const { events, result } = await evolved(plan);
  expect(result.candidates[1]).toMatchObject({ config: { system: long }, objectives: { score: 1 } });
  expect(
    events
      .filter((event) => /"[^"]{16001,}"/.test(JSON.stringify(event).replace(/"[^"]{0,16000}"/g, '')))
      .map(({ type }) => type),
  ).toEqual(['prompt-proposed']);
  expect(events.findLast(({ type }) => type === 'row-scored').result.clipped).toBe(true);
  const reflection = (log) => log.find(({ kind }) => kind === 'reflection');
  expect(reflection(events)).toMatchObject({
    prompt: '',
    digest: { sha256: expect.stringMatching(/^[\da-f]{64}$/) },
  });
  expect(reflection((await evolved({ ...plan, evolution: { keepPrompts: true } })).events).prompt).toContain(
    'The current text',
  );
});

test('a text that copies a training row is flagged', async () => {
  const { result } = await evolved({
    settings: { generations: 1 },
    respond: reflecting(({ prompt }) => `For "${/text: (.*)/.exec(prompt)[1]}" say so.`),
  });
  expect(result.candidates[1].copiedRows).toEqual([result.iterations[1].rows[0]]);
});

test('a note reaches the next reflections, and an edit is validated as a candidate of its own', async () => {
  const { run, parts, state, requests } = await evolving({ settings: { generations: 3 } });
  run.on('prompt-judged', () => run.steer({ type: 'note', text: 'Be brief.' }));
  await run.start(parts);
  expect(requests.filter(isReflection).map(({ prompt }) => prompt.includes('Be brief.'))).toEqual([
    false,
    true,
    true,
  ]);
  const system = teamRows(12, 12)
    .map((_, number) => `thing${number} `)
    .join();
  await run.steer({ type: 'edit', parent: 1, components: { system } });
  await expect(run.steer({ type: 'edit', parent: 1, components: {} })).rejects.toThrow(
    'the text of candidate 1',
  );
  await run.start(parts);
  const { candidates, best, test: verdict } = resultOf(state);
  expect(candidates[best - 1]).toMatchObject({
    author: 'user',
    parents: [1],
    config: { system },
    objectives: { score: 1 },
  });
  expect(verdict).toMatchObject({ best: 1, reused: true });
});

describe('two leaders of different lines', () => {
  /** The seed's two edits each know half of the things, and a reflection adds one more. */
  async function twoLines(problem, halves) {
    const prepared = await evolving({
      problem,
      settings: { generations: 0 },
      evolution: EAGER,
      respond: ({ prompt }) => (prompt.startsWith('## Text A') ? blocksIn(prompt).join('\n') : undefined),
    });
    await prepared.run.start(prepared.parts);
    for (const components of halves) await prepared.run.steer({ type: 'edit', parent: 1, components });
    await prepared.run.change({ generations: 8 });
    await prepared.run.start(prepared.parts);
    return resultOf(prepared.state);
  }
  const [low, high] = ['thing0 thing1 thing2 thing3 .', 'thing8 thing9 thing10 thing11 .'];

  test('are merged component by component, and tried on five validation rows', async () => {
    const result = await twoLines(
      // The first reflection takes the first component, so the halves stay apart whichever parent is drawn.
      {
        components: { first: 'F', a: 'A', b: 'B' },
        steps: [{ system: '{{first}} {{a}} {{b}}', user: '{{text}}' }],
      },
      [{ a: low }, { b: high }],
    );
    const merge = result.iterations.find(({ kind }) => kind === 'merge');
    expect(merge).toMatchObject({ ancestor: 1, judgement: { accepted: true } });
    expect(merge.rows).toHaveLength(5);
    expect(result.candidates[merge.child - 1]).toMatchObject({
      author: 'merge',
      config: { a: expect.stringContaining(low), b: expect.stringContaining(high) },
    });
  });

  test('are crossed by the model if there is one component, and no pair twice', async () => {
    const result = await twoLines({}, [{ system: low }, { system: high }]);
    const crossovers = result.iterations.filter(({ kind }) => kind === 'crossover');
    expect(result.candidates[crossovers[0].child - 1].config.system).toMatch(
      /thing0 [^]*thing11 |thing11 [^]*thing0 /,
    );
    expect(new Set(crossovers.map(({ parents }) => parents.join())).size).toBe(crossovers.length);
  });
});

test('components are rewritten in turn, or all at once', async () => {
  const problem = { components: { a: 'A', b: 'B' }, steps: [{ system: '{{a}} {{b}}', user: '{{text}}' }] };
  const turns = async (rewrite) =>
    (await evolved({ problem, settings: { generations: 3 }, evolution: { rewrite } })).result.iterations
      .slice(1)
      .map(({ components }) => components.join());
  expect(await turns('one')).toEqual(['a', 'b', 'a']);
  expect(await turns('all')).toEqual(['a,b', 'a,b', 'a,b']);
});

test.each([
  ['target', { targets: { score: 0.2 } }],
  ['tokens', { maxTokens: 12_000 }],
  ['cost', { maxCostUsd: 0.012, price: { input: 1, output: 1 } }],
])('a run that stops for its %s still has its verdict', async (reason, settings) => {
  const { result, state } = await evolved({
    settings,
    respond: reflecting((request) =>
      reason === 'target' ? scriptedPrompts(request) : `Wording ${request.index}`,
    ),
  });
  expect(result).toMatchObject({ stopReason: reason, test: { rows: 20 } });
  expect(state.charged.tokens).toBeLessThanOrEqual(reason === 'target' ? Infinity : 12_000);
});

test('patience counts iterations without a better score', async () => {
  const { result } = await evolved({
    settings: { patience: 4 },
    respond: reflecting(({ index }) => `Wording ${index}`),
  });
  expect([result.stopReason, result.iterations.length]).toEqual(['patience', 5]);
});

test('a metric that fails on every row pauses the run with its error, before the budget is spent', async () => {
  const metric = code('function evaluate(output, row) { return row.typo.length; }');
  const { result } = await evolved({
    problem: { metric },
    settings: { budget: 900 },
    respond: reflecting(({ index }) => `Wording ${index}`),
  });
  expect(result).toMatchObject({
    status: 'paused',
    stopReason: 'evaluator',
    evaluations: 16 + 3 * 6,
    test: null,
  });
  expect(result.stopMessage).toMatch(/Every row so far has had an error.*length/);
});

test('an edit is withdrawn until its validation begins', async () => {
  const { run, parts, state } = await evolving({ settings: { generations: 2 } });
  await run.start(parts);
  const [name] = Object.keys(state.problem.parameters);
  for (const text of ['A slip.', 'Meant.'])
    await run.steer({ type: 'edit', parent: 1, components: { [name]: text } });
  const [slip, meant] = withdrawals(state);
  await run.steer(slip);
  await run.start(parts);
  expect(
    state.candidates.filter(({ author }) => author === 'user').map(({ config }) => config[name]),
  ).toEqual(['Meant.']);
  await expect(run.steer(meant)).rejects.toThrow('its validation has begun');
});
