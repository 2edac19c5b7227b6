import { describe, expect, test } from 'vitest';
import type { Config, Problem } from '../../../../problem/schema';
import { finished, type Plan } from '../../../../test-support/runs';

const SOURCE = `const limit = 10;
// EVOLVE-BLOCK-START
const speed = 1;
const size = 5;
// EVOLVE-BLOCK-END
`;

const edit = (search: string, replace: string): string =>
  `<<<<<<< SEARCH\n${search}\n=======\n${replace}\n>>>>>>> REPLACE`;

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
  });
});
