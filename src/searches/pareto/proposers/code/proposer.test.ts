import { describe, expect, test } from 'vitest';
import type { Config, Problem } from '../../../../problem/schema';
import { essence, finished, prepare, type Plan } from '../../../../test-support/runs';
import { editOf as edit } from '../../../../test-support/scripted-model';
import { fold } from '../../../fold';
import { Run } from '../../../run';
import { awaitedQuestion } from '../chat/question';
import { readPasted } from '../chat/reading';
import { diffBetween, historySection } from './evidence';

const SOURCE = `const limit = 10;
// EVOLVE-BLOCK-START
const speed = 1;
const size = 5;
// EVOLVE-BLOCK-END
`;

const numberIn = ({ program }: Config, name: string): number =>
  Number(new RegExp(`${name} = (\\d+)`).exec(program as string)?.[1]);

const CODE: Partial<Problem> = {
  parameters: { program: { type: 'code', file: 'a.js', source: SOURCE } },
  objectives: [{ name: 'speed', goal: 'max' }],
};

function evolved(proposals: string[], plan: Plan = {}) {
  return finished({
    problem: CODE,
    evaluate: (config) =>
      (config.program as string).includes('oops')
        ? { error: 'oops is not defined' }
        : numberIn(config, 'speed'),
    proposals,
    ...plan,
    settings: { population: 1, generations: 1, confirmationPairs: 0, ...plan.settings },
  });
}

/** Raises the speed of whichever parent it is shown, by an amount that follows from the prompt. */
function faster({ prompt }: { prompt: string }): string {
  const [line = '', speed] =
    /^const speed = (\d+);/m.exec(prompt.slice(prompt.indexOf('## The parent'))) ?? [];
  return `IDEA: Faster.\n${edit(line, `const speed = ${Number(speed) + 1 + (prompt.length % 5)};`)}`;
}

describe('evolving code', () => {
  test('the file is the seed, and the edits of a reply make a child of it', async () => {
    const reply = `IDEA: Go faster.\n${edit('const speed = 1;', 'const speed = 2;')}\nNOTES:\n- Faster is better.`;
    const { result, requests } = await evolved([reply]);
    expect(result.candidates).toMatchObject([
      { author: 'seed', config: { program: SOURCE } },
      { reason: 'Go faster.', parents: [1], config: { program: SOURCE.replace('speed = 1', 'speed = 2') } },
    ]);
    expect(requests[0]?.prompt).toContain(SOURCE);
  });

  test('a refused edit costs no evaluation, and the next call says why', async () => {
    const { state, jobs, requests } = await evolved([
      edit('const limit = 10;', 'const limit = 99;'),
      edit('const speed = 1;', 'const speed = 2;'),
    ]);
    expect(state.candidates.map(({ status }) => status)).toEqual(['valid', 'failed', 'valid']);
    expect(jobs.filter(({ config }) => numberIn(config, 'limit') !== 10)).toEqual([]);
    expect(requests[1]?.prompt).toContain('changes the protected line 1, "const limit = 10;"');
  });

  test('a version that fails is shown with its error, and the repair edits it', async () => {
    const { state, requests } = await evolved([
      edit('const speed = 1;', 'const speed = 3 + oops;'),
      edit(' + oops', ''),
    ]);
    expect(requests[1]?.prompt).toMatch(/3 \+ oops[^]*oops is not defined/);
    expect(state.candidates[2]).toMatchObject({ objectives: { speed: 3 }, parents: [1], mends: 2 });
    expect(historySection(state)).toContain('3 (a repair of 2)');
  });

  test('the history gives the exception of a long traceback, and the reason for a refusal', async () => {
    const error = `${'File "a.py", line 3, in speed\n'.repeat(5)}NameError: oops`;
    const { state } = await evolved(
      [edit('speed = 1', 'speed = oops'), edit('const sped = 7;', ''), edit('oops', '2')],
      {
        evaluate: (config) => numberIn(config, 'speed') || { error },
      },
    );
    expect(historySection(state)).toContain('(failed: NameError: oops)');
    expect(historySection(state)).toContain('(refused: The edit does not match any lines of a.js.)');
  });

  test('a long diff ends after a whole line, and says how much is left', async () => {
    const { state } = await evolved([], { respond: faster });
    const diff = diffBetween(state, { program: 'a\n' }, { program: 'const b = 2;\n'.repeat(9) }, 60);
    expect(diff).toMatch(/\n\+const b = 2;\n```\nThe diff goes on for 7 more lines\.$/);
  });

  test('a prompt says why its parent is off the front', async () => {
    const { requests } = await evolved([], {
      evaluate: (config) => -numberIn(config, 'speed'),
      respond: faster,
      settings: { population: 12 },
    });
    const isOff = requests.map(
      ({ prompt }) => prompt.includes('Result: ') && !prompt.includes('(candidate 1)'),
    );
    expect(isOff).toContain(true);
    expect(requests.map(({ prompt }) => prompt.includes('The parent is not on the front.'))).toEqual(isOff);
  });

  test('a change of comments or layout is a duplicate, and the model is told', async () => {
    const { state, requests } = await evolved([
      edit('const speed = 1;', '// Tidied.\nconst   speed=1;'),
      edit('const speed = 1;', 'const speed = 2;'),
    ]);
    expect(state.candidates).toHaveLength(2);
    expect(requests[1]?.prompt).toContain('It gave the code of candidate 1 again');
  });

  test("the model's notes come back in its next prompt, and a leap is flagged", async () => {
    const { result, requests } = await evolved(
      [`${edit('speed = 1', 'speed = 50')}\nNOTES:\n- Fifty worked.`],
      {
        respond: (request) => (request.prompt.includes('Fifty') ? faster(request) : undefined),
        settings: { population: 2 },
      },
    );
    expect(requests[1]?.prompt).toContain('## Your notes\n- Fifty worked.');
    expect(result.candidates[0]?.suspect).toBeUndefined();
    expect(result.candidates[1]?.suspect).toContain('at least 10 times better than the 1 of candidate 1');
  });

  test('parents come from along the front, and some calls cross two of its members', async () => {
    const { state } = await evolved([], {
      problem: {
        ...CODE,
        objectives: [
          { name: 'speed', goal: 'max' },
          { name: 'cost', goal: 'min' },
        ],
      },
      evaluate: (config) => ({ speed: numberIn(config, 'speed'), cost: numberIn(config, 'speed') }),
      respond: faster,
      settings: { population: 8, generations: 3 },
    });
    expect(new Set(state.candidates.map(({ parents }) => parents[0])).size).toBeGreaterThan(6);
    expect(state.candidates.some(({ parents }) => parents.length === 2)).toBe(true);
    expect(historySection(state)).toMatch(`of the front's ${state.front.length} members`);
  });

  test('the log holds a large file once, and a run that is cut anywhere ends the same', async () => {
    const source =
      SOURCE + Array.from({ length: 3000 }, (_, line) => `const filler${line} = ${line};\n`).join('');
    const { events, state, parts } = await evolved([], {
      problem: { ...CODE, parameters: { program: { type: 'code', file: 'a.js', source } } },
      respond: faster,
      settings: { population: 3 },
    });
    expect(JSON.stringify(events).split('filler2999').length - 1).toBe(1);
    expect(essence(fold(events))).toEqual(essence(state));
    for (let cut = 5; cut < events.length - 1; cut += 3) {
      const run = new Run(events.slice(0, cut), { log: { append: () => Promise.resolve() } });
      await run.start(parts);
      expect(essence(run.state)).toEqual(essence(state));
    }
  });

  test('a hybrid tunes the numbers of a leading program between calls', async () => {
    const { state, requests } = await evolved([], {
      problem: { ...CODE, parameters: { ...CODE.parameters, rate: { type: 'float', low: 0, high: 1 } } },
      evaluate: (config) => numberIn(config, 'speed') - 10 * (Number(config.rate) - 0.8) ** 2,
      respond: faster,
      settings: { proposer: 'hybrid', population: 15 },
    });
    const tuned = state.candidates.filter(({ author }) => author === 'builtin');
    expect(requests.length).toBeLessThan(6);
    for (const {
      config,
      parents: [parent = 0],
    } of tuned)
      expect(config.program).toBe(state.candidates[parent - 1]?.config.program);
    expect(state.front[0]?.config.rate).toBeCloseTo(0.8, 1);
  });

  test('a chat gets the same question, and a follow-up for an edit that does not match', async () => {
    const { run, parts } = await prepare({
      problem: CODE,
      evaluate: (config) => numberIn(config, 'speed'),
      settings: { chat: true, population: 1, confirmationPairs: 0 },
    });
    await run.start(parts);
    const { call = 0, text = '' } = awaitedQuestion(run.state) ?? {};
    expect(readPasted(edit('const sped = 1;', ''), run.state).followUp).toContain('const speed = 1;');
    await run.steer({
      type: 'add',
      config: { program: SOURCE.replace('speed = 1', 'speed = 2') },
      parent: 1,
    });
    await run.start(parts);
    expect(run.state.front).toMatchObject([{ objectives: { speed: 2 } }]);
    expect(awaitedQuestion(run.state)).toMatchObject({ call, text });
    await run.steer({
      type: 'answer',
      call,
      reply: `${text}\n\`\`\`\n${edit('speed = 1', 'speed = 4')}\n\`\`\``,
    });
    await run.start(parts);
    expect(run.state.front).toMatchObject([{ objectives: { speed: 4 }, parents: [1] }]);
  });

  test('a revised file is measured as a new seed, and versions with other protected lines are excluded', async () => {
    const { run, parts } = await evolved([], { respond: faster });
    const source = SOURCE.replace('limit = 10', 'limit = 11');
    const parameters = { program: { type: 'code', file: 'a.js', source } } as const;
    await run.revise({ ...run.state.problem, parameters }, parts.checkConstraints);
    await run.change({ generations: 2 });
    await run.start(parts);
    expect(run.state.candidates.map(({ status, config }) => [status, numberIn(config, 'limit')])).toEqual([
      ['excluded', 10],
      ['excluded', 10],
      ['valid', 11],
      ['valid', 11],
    ]);
  });
});
