import { expect, test } from 'vitest';
import { problemSchema } from '../../problem/schema';
import { matchTrials, NO_ANSWERS } from './match-trials';

const problemWith = (names: string[], objective = 'time') =>
  problemSchema.parse({
    name: 'p',
    parameters: Object.fromEntries(names.map((name) => [name, { type: 'int', low: 1, high: 9 }])),
    objectives: [{ name: objective, goal: 'min' }],
    evaluator: { manual: true },
  });
const table = { source: 'old.csv', input: 'x,y,time\n1,2,30\n4,5,60\n', options: {} };
const read = matchTrials(table, problemWith(['x', 'y']), NO_ANSWERS).trials!;

for (const [kind, past] of Object.entries({ 'a table': table, "a run's trials": read })) {
  test(`${kind} can follow a renamed parameter`, () => {
    const { trials } = matchTrials(past, problemWith(['x', 'depth']), NO_ANSWERS, { y: 'depth' });
    expect(trials?.trials.map(({ config }) => config)).toEqual([
      { x: 1, depth: 2 },
      { x: 4, depth: 5 },
    ]);
  });

  test(`${kind} can be given the value of an added parameter`, () => {
    const given = (z: string) =>
      matchTrials(past, problemWith(['x', 'y', 'z']), { columns: {}, values: { z } });
    expect(given('').error?.message).toBe('There is no column "z". Give the value that it had.');
    expect(given('70')).toMatchObject({
      error: expect.anything(),
      gaps: [{ fault: expect.stringContaining('9') }],
    });
    expect(given('7').trials?.trials[1].config).toEqual({ x: 4, y: 5, z: 7 });
  });

  test(`${kind} can be told the column of a renamed objective`, () => {
    const problem = problemWith(['x', 'y'], 'latency');
    expect(matchTrials(past, problem, NO_ANSWERS).gaps).toMatchObject([{ name: 'latency', spare: ['time'] }]);
    const { trials } = matchTrials(past, problem, { columns: { latency: 'time' }, values: {} });
    expect(trials?.trials[0].outcome).toMatchObject({ objectives: { latency: 30 } });
  });
}

test("a tool's column is matched by its full name too, with nothing to ask", () => {
  const input = 'number,value,params_x,params_y,state\n0,30,1,2,COMPLETE\n1,60,4,5,COMPLETE\n';
  const matched = matchTrials({ ...table, input }, problemWith(['params_x', 'y']), NO_ANSWERS);
  expect(matched.gaps).toEqual([]);
  expect(matched.trials?.trials[0].config).toEqual({ params_x: 1, y: 2 });
});

test('trials that have been read follow a change of type, and those that cannot are announced', () => {
  const problem = problemSchema.parse({
    ...problemWith(['x']),
    parameters: { x: { type: 'int', low: 1, high: 4096, unit: 'MB' } },
  });
  const outcome = { status: 'valid', objectives: { time: 1 } };
  const trials = ['128MB', '2GB', 'auto'].map((x, at) => ({
    config: { x },
    place: `line ${at + 2}`,
    outcome,
  }));
  const matched = matchTrials({ source: 'old.csv', trials }, problem, NO_ANSWERS);
  expect(matched.trials?.trials.map(({ config }) => config.x)).toEqual([128, 2048, 'auto']);
  expect(matched.notes).toEqual([
    expect.stringMatching(/^1 trial would count as failed.*line 4.*"auto"/),
    '"x" is converted to MB: 1 GB is 1024 MB.',
  ]);
});
