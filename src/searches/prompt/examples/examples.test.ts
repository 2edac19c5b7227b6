import { expect, test } from 'vitest';
import { readProblem } from '../../../formats/documents/problem-file';
import { redactedLog } from '../../../formats/log/redact';
import { essenceOf, evolved } from '../../../test-support/prompt-runs';
import { isReflection, TEAMS } from '../../../test-support/scripted-prompts';
import { fold } from '../../fold';
import { Run } from '../../run';
import { memoryLog } from '../../../run/log/journal';
import { idsOf } from '../state/state';

const FEW_SHOT = {
  examples: { max: 12, heading: 'Examples:' },
  steps: [{ system: '{{system}}\n{{examples}}', user: '{{text}}' }],
};
/** Reflections are of no use here, so every gain comes from the examples. */
const PLAN = {
  problem: FEW_SHOT,
  settings: { budget: 200 },
  respond: (request) => (isReflection(request) ? '```\nName the team.\n```' : undefined),
};

test('examples from the training rows beat the seed, and no row is ever shown its own answer', async () => {
  const { result, evolution, requests } = await evolved(PLAN);
  const best = result.candidates[result.best - 1];
  expect(result.test.verdict).toBe('better');
  expect(best).toMatchObject({ author: 'builtin', copiedRows: [] });
  expect(best.config.examples).toMatch(/^Examples:\n\ntext: Ticket .*\nteam: team\d+\n\ntext/);
  const pickings = result.iterations.filter(({ components }) => components.includes('examples'));
  const held = pickings.flatMap(({ rows, parents: [parent] }) =>
    rows.filter(
      (row) =>
        evolution.prompts[parent - 1].examples.includes(row) &&
        rows.some((one) => !evolution.prompts[parent - 1].examples.includes(one)),
    ),
  );
  expect(held).toEqual([]);
  const used = result.candidates.flatMap(({ exampleRows }) => exampleRows);
  expect(idsOf(evolution.problem, 'train')).toEqual(expect.arrayContaining(used));
  expect(
    evolution.prompts.some(({ owner, examples }) =>
      examples.some((row) => evolution.results.has(`${owner}/${row}`)),
    ),
  ).toBe(true);
  expect(
    requests.filter((request) => !isReflection(request) && request.system.includes(request.prompt)),
  ).toEqual([]);
});

test('a candidate keeps within the most examples and the longest text', async () => {
  for (const [limits, most] of [
    [{ examples: 2 }, 2],
    [{ maxLength: 100 }, 1],
  ]) {
    const { result } = await evolved({
      ...PLAN,
      problem: { ...FEW_SHOT, ...limits },
      settings: { generations: 8 },
    });
    expect(Math.max(...result.candidates.map(({ exampleRows }) => exampleRows.length))).toBe(most);
    expect(result.candidates.filter(({ failure }) => failure)).toEqual([]);
  }
});

test('a resumed run picks the same examples, and a redacted log holds none of them', async () => {
  const { state, events, parts } = await evolved({ problem: FEW_SHOT, settings: { generations: 6 } });
  const cut = events.findIndex(({ type, examples }) => type === 'prompt-proposed' && examples.length > 0);
  const resumed = new Run(events.slice(0, cut), { log: memoryLog() });
  await resumed.start(parts);
  expect(essenceOf(resumed.state)).toEqual(essenceOf(state));
  const redacted = redactedLog(events);
  expect(JSON.stringify(redacted)).not.toMatch(/Ticket|"r\d+"/);
  const objectivesIn = ({ candidates }) => candidates.map(({ objectives }) => objectives);
  expect(objectivesIn(fold(redacted))).toEqual(objectivesIn(state));
});

test('a person may name training rows as examples, and no others', async () => {
  const { run, evolution, parts } = await evolved({ ...PLAN, settings: { generations: 1 } });
  const [[train], [held]] = ['train', 'test'].map((part) => idsOf(evolution.problem, part));
  const edit = (examples) => run.steer({ type: 'edit', parent: 1, components: { examples } });
  await expect(edit(held)).rejects.toThrow('is a test row');
  await edit(`${train}\n`);
  await run.start(parts);
  expect(evolution.prompts.at(-1)).toMatchObject({ examples: [train], standing: 'validated' });
});

test.each([
  [{ examples: 3 }, 'Put {{examples}} in one'],
  [{ ...FEW_SHOT, examples: { template: '{{txet}}' } }, 'uses "txet", which is no column'],
  [{ ...FEW_SHOT, examples: { template: 'plain' } }, 'uses no column'],
  [{ ...FEW_SHOT, components: { system: '', examples: '' } }, 'Rename it'],
  [{ ...FEW_SHOT, metric: { type: 'judge', rubric: 'Kind?' } }, 'say how a row is written'],
])('a fault in the examples is named (%#)', (change, message) => {
  expect(readProblem(JSON.stringify({ ...TEAMS, ...change })).errors).toMatchObject([
    { message: expect.stringContaining(message) },
  ]);
});
