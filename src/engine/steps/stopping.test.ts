import { expect, test } from 'vitest';
import { describeMissingReports } from '../../analysis/steps';
import { resultOf } from '../../analysis/result';
import { candidatesAsCsv } from '../../formats/csv';
import { asOptunaJournal } from '../../formats/optuna-export';
import { readSheet } from '../../formats/trials/read';
import { isStopped, isValid } from '../../run/candidate';
import { fold } from '../../searches/fold';
import { axesOf } from '../../searches/pareto/proposers/builtin/surrogate/encoding';
import { resultsToLearnFrom } from '../../searches/pareto/proposers/builtin/surrogate/objective/lessons';
import { at, finished, prepare, PROBLEM, untilAborted, type Plan } from '../../test-support/runs';
import { inSteps, settling, STEPS } from '../../test-support/steps';

const planWith = ({ problem, settings, ...rest }: Plan = {}): Plan => ({
  problem: { steps: STEPS, ...problem },
  settings: { proposer: 'random', population: 4, generations: null, budget: 20, ...settings },
  evaluate: inSteps(),
  ...rest,
});

test.each([false, true])('a stopped candidate gives its repeats back (async: %s)', async (async) => {
  const problem = { evaluator: { ...PROBLEM.evaluator, repeats: 3 } };
  const { state, jobs, run, parts } = await finished(planWith({ problem, settings: { budget: 40, async } }));
  const [valid, stopped] = [state.candidates.filter(isValid), state.candidates.filter(isStopped)];
  expect(stopped.length).toBeGreaterThan(3);
  expect([state.evaluations, state.reservedEvaluations]).toEqual([
    jobs.length,
    3 * valid.length + stopped.length,
  ]);

  await run.change({ budget: 50 });
  await run.measureAgain([stopped[0].id]);
  await run.measurePending(parts);
  expect(resultOf(state).candidates[stopped[0].id - 1]).toMatchObject({ stoppedAt: null, measurements: 3 });
});

test('a noisy run confirms its gain on whole evaluations, and never stops its seed', async () => {
  const problem = { seeds: [at(500, 700)], evaluator: { ...PROBLEM.evaluator, noisy: true } };
  const { result, events } = await finished(
    planWith({
      problem,
      settings: { proposer: 'builtin', budget: 30 },
      evaluate: (config, job) =>
        inSteps((_, step) => ({
          ...settling(config, step),
          cost: settling(config, step).cost + (job.seed % 7) / 7,
        }))(config, job),
    }),
  );
  const stops = events.filter(({ outcome }) => outcome?.status === 'stopped');
  expect(stops).not.toEqual([]);
  expect(stops.filter(({ candidate, measurement }) => candidate === 1 || measurement > 0)).toEqual([]);
  expect(result).toMatchObject({ stopReason: 'budget', confirmation: { verdict: 'better' } });
});

test('a person stops an evaluation between two reports, and the run goes on', async () => {
  const { run, parts, state, events } = await prepare(
    planWith({
      settings: { budget: 2, concurrency: 1 },
      async evaluate(config, job) {
        if (state.evaluations > 0) return inSteps()(config, job);
        await job.reporting.report(1, settling(config, 1));
        setTimeout(() => void run.steer({ type: 'stop-evaluation', candidate: 1 }));
        return untilAborted(job.reporting.stopped);
      },
    }),
  );
  await run.start(parts);
  expect(state.candidates).toMatchObject([{ stop: { step: 1, reason: null } }, { status: 'valid' }]);
  expect(resultOf(fold(events))).toEqual(resultOf(state));
  await expect(run.steer({ type: 'stop-evaluation', candidate: 2 })).rejects.toThrow('has a result already');
});

test('the surrogate learns a forecast, and the model reads the last report', async () => {
  const { state, requests } = await finished(planWith({ settings: { proposer: 'model', budget: 16 } }));
  const [{ id, config, stop }] = state.candidates.filter(isStopped);
  const lesson = resultsToLearnFrom(state, axesOf(PROBLEM.parameters, {}, [])).find((one) => one.id === id);
  expect(lesson.objectives.cost).toBeCloseTo(settling(config, STEPS).cost);
  expect(lesson.objectives.latency).toBeLessThan(settling(config, stop.step).latency);
  expect(requests.at(-1).prompt).toMatch(
    new RegExp(`\\n${id} .*\\(\\d.*\\) \\| stopped after step ${stop.step}`),
  );
});

test('a revision keeps stopped candidates, and another number of steps is another set-up', async () => {
  const { run, parts, state } = await finished(planWith({ settings: { proposer: 'builtin', budget: 12 } }));
  const stopped = state.candidates.filter(isStopped).map(({ id }) => id);
  expect(stopped).not.toEqual([]);
  const evaluator = { ...parts.evaluator, fingerprint: async () => ({}) };
  await run.start({ ...parts, evaluator });
  await run.revise({ ...state.problem, steps: 2 * STEPS }, parts.checkConstraints);
  await run.change({ budget: 24 });
  const longer = (await prepare(planWith({ evaluate: inSteps(settling, 2 * STEPS) }))).parts.evaluator;
  const stop = await run.start({ ...parts, evaluator: { ...evaluator, evaluate: longer.evaluate } });
  expect(stop.reason).toBe('budget');
  expect(state.setupChanges).toMatchObject([
    { parts: [{ name: 'the number of steps' }], verdict: { moved: true } },
  ]);
  expect(state.candidates.filter(isStopped).map(({ id }) => id)).toEqual(expect.arrayContaining(stopped));
});

test('exports mark stopped candidates, and an import does not take them for failures', async () => {
  const { state, result } = await finished(planWith());
  const stopped = state.candidates.filter(isStopped).length;
  for (const text of [candidatesAsCsv(state.problem, result.candidates), JSON.stringify(result.candidates)]) {
    const { trials, table } = readSheet(text);
    expect(trials).toHaveLength(20 - stopped);
    expect(table.notes).toContain(`${stopped} candidates that were stopped early are left out.`);
  }
  expect(asOptunaJournal(state, state.candidates).match(/"state":2/g)).toHaveLength(stopped);
});

test('nothing is stopped while an objective goes unreported, and the run says so', async () => {
  const { state } = await finished(
    planWith({
      async evaluate(config, job) {
        await inSteps((_, step) => ({ latency: settling(config, step).latency }))(config, job);
        return settling(config, STEPS);
      },
    }),
  );
  expect(state.candidates.filter(isStopped)).toEqual([]);
  expect(describeMissingReports(state)).toContain('The reports lack cost');
});
