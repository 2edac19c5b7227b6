import { expect, it } from 'vitest';
import type { Config, Job, Options, Problem, Result } from './api';
import { createSession, optimize } from './index';

const STEPS = 12;
const PROBLEM = {
  name: 'Training',
  parameters: { rate: { type: 'float', low: 0, high: 1 }, width: { type: 'int', low: 1, high: 9 } },
  objectives: [{ name: 'loss', goal: 'min' }],
  steps: STEPS,
} as const satisfies Problem;

const lossAt = ({ rate, width }: Config, step: number): number =>
  4 * Math.abs(Number(rate) - 0.3) + 1 / Number(width) + 0.5 / step;

async function train(config: Config, job: Job): Promise<{ loss: number; width: number }> {
  const width = Number(config.width);
  for (let step = 1; step <= STEPS && !job.signal.aborted; step++)
    await job.report(step, { loss: lossAt(config, step), width });
  return { loss: job.signal.aborted ? -1 : lossAt(config, STEPS), width };
}

const run = (options: Partial<Options> = {}, changes: Partial<Problem> = {}): Promise<Result> =>
  optimize<Problem>(
    { ...PROBLEM, ...changes },
    { evaluate: train, proposer: 'random', population: 4, budget: 20, seed: 1, ...options },
  );
const stoppedIn = ({ candidates }: Result) => candidates.filter(({ stoppedAt }) => stoppedAt !== null);
const decisions = ({ candidates }: Result) => candidates.map(({ config, stoppedAt }) => [config, stoppedAt]);

async function logged(options: Partial<Options> = {}): Promise<{ result: Result; lines: string[] }> {
  const lines: string[] = [];
  return { result: await run({ ...options, save: (line) => lines.push(line) }), lines };
}

it('stops hopeless evaluations, which spend one evaluation each and neither fail nor join the front', async () => {
  const [result, inFull] = [await run(), await run({ earlyStopping: false })];
  expect(stoppedIn(inFull)).toEqual([]);
  expect(stoppedIn(result).length).toBeGreaterThan(8);
  expect(result).toMatchObject({ evaluations: 20, front: inFull.front });
  for (const { stoppedAt, ...candidate } of stoppedIn(result)) {
    expect(candidate).toMatchObject({ measured: true, objectives: null, failure: null });
    expect(candidate.reports).toHaveLength(stoppedAt!);
  }
});

it('keeps a candidate with a poor loss if another objective may bring it onto the front', async () => {
  const objectives = [...PROBLEM.objectives, { name: 'width', goal: 'min' } as const];
  const result = await run({ budget: 32 }, { objectives });
  expect(result.front).toEqual((await run({ budget: 32, earlyStopping: false }, { objectives })).front);
  expect(stoppedIn(result).length).toBeGreaterThan(5);
});

it('decides the same at any concurrency, and when resumed from the middle of an evaluation', async () => {
  const options = { proposer: 'builtin', budget: 14 } as const;
  const { result, lines } = await logged(options);
  expect(stoppedIn(result)).not.toEqual([]);
  expect(decisions(await run({ ...options, concurrency: 1 }))).toEqual(decisions(result));
  const cuts = lines.flatMap((line, index) => (line.includes('"stopped"') ? [index - 1, index] : []));
  for (const cut of cuts.slice(0, 2))
    expect(decisions(await run({ ...options, resume: lines.slice(0, cut).join('') }))).toEqual(
      decisions(result),
    );
});

it('measures a stopped candidate in full later, for one more evaluation', async () => {
  const { result, lines } = await logged();
  const { id, config } = stoppedIn(result)[0]!;
  const after = await run({ resume: lines.join(''), measureInFull: [id] });
  expect(after.evaluations).toBe(21);
  expect(after.candidates[id - 1]).toMatchObject({
    stoppedAt: null,
    measurements: 1,
    objectives: { loss: lossAt(config, STEPS) },
  });
  const mixed = await run({ resume: lines.join(''), measureInFull: [1, id] });
  expect(mixed.evaluations).toBe(21);
  expect(mixed.candidates[id - 1]?.stoppedAt).toBeNull();
  await expect(run({ resume: lines.join(''), measureInFull: [99] })).rejects.toThrow('no candidate 99');
});

it('fails a candidate whose report makes no sense, and says why', async () => {
  const result = await run({ budget: 1, evaluate: (_, job) => job.report(0, 1).then(() => 1) });
  expect(result.candidates[0]?.failure?.message).toBe(
    'a step must be a whole number from 1 to 12, but it is 0. Steps are counted from 1, so report the epoch plus 1',
  );
});

it('tells the caller of ask and tell when to stop', async () => {
  const session = await createSession<Problem>(PROBLEM, { proposer: 'random', budget: 16, seed: 1 });
  for (let batch = await session.ask(); batch.length > 0; batch = await session.ask())
    for (const { id, config } of batch) {
      for (let step = 1; step <= STEPS; step++)
        if (await session.report(id, step, lossAt(config, step))) break;
      await session.tell(id, lossAt(config, STEPS));
    }
  const [stopped] = stoppedIn(session.result());
  expect(session.result().evaluations).toBe(16);
  await session.measureInFull([stopped!.id]);
  expect((await session.ask()).map(({ id }) => id)).toEqual([stopped!.id]);
});
