import { expect, test } from 'vitest';
import { resultOf } from '../../../analysis/result';
import { memoryLog } from '../../../run/log/journal';
import { evolved } from '../../../test-support/prompt-runs';
import { teamRows } from '../../../test-support/scripted-prompts';
import { Run } from '../../run';

const dataset = { rows: teamRows(6), id: 'id', split: { train: 2, validation: 2, test: 2 } };
const judged = () =>
  evolved({
    problem: { dataset, metric: { type: 'judge', rubric: 'Right?' } },
    settings: { generations: 0, maxOutputTokens: 500 },
    respond: ({ system }) => (system.startsWith('You grade') ? '{"score": 0.5}' : undefined),
  });
const renamed = (model, name) => ({ ...model, name, ask: model.ask.bind(model) });

test('a run records what scores it, and refuses any change of that with the cause and the remedy', async () => {
  const { run, parts, result, events } = await judged();
  expect(result.scoring).toEqual({
    taskModel: 'worker',
    judge: 'reflector',
    maxOutputTokens: 500,
    temperature: null,
    taskEffort: null,
    judgeEffort: null,
  });
  const { length } = events;
  await expect(run.start({ ...parts, taskModel: undefined })).rejects.toThrow(
    /the task model from worker to reflector.*make worker the task model/,
  );
  for (const work of ['start', 'test'])
    await expect(run[work]({ ...parts, model: renamed(parts.model, 'kind') })).rejects.toThrow(
      /the judge from reflector to kind.*make reflector the reflection model/,
    );
  await expect(run.change({ maxOutputTokens: 900, temperature: 0 })).rejects.toThrow(
    /cap from 500 to 900 and the temperature from unset to 0.*cap to 500 and leave the temperature unset/,
  );
  expect(events).toHaveLength(length);
});

test('without a judge, the reflection model may change', async () => {
  const { run, parts, state } = await evolved({ problem: { dataset }, settings: { generations: 0 } });
  await run.change({ generations: 1 });
  await run.start({ ...parts, model: renamed(parts.model, 'other') });
  expect(state.calls.find(({ kind }) => kind === 'reflection').model).toBe('other');
});

test('a released log whose cap was changed goes on only with the cap that scored it', async () => {
  const { events, parts, state } = await judged();
  const settings = { ...state.settings, maxOutputTokens: 900 };
  const changed = { seq: events.length, time: 0, type: 'settings-changed', settings };
  const run = new Run([...events, changed], { log: memoryLog() });
  await expect(run.start(parts)).rejects.toThrow('the output cap from 500 to 900');
  await run.change({ maxOutputTokens: 500 });
  expect((await run.start(parts)).reason).toBe('generations');
  expect(resultOf(run.state).scoring.maxOutputTokens).toBe(500);
});

test('a released log whose test rows had two judges gives no further verdict', async () => {
  const { events, parts } = await judged();
  const last = events.findLastIndex(({ kind }) => kind === 'judge');
  const run = new Run(events.with(last, { ...events[last], model: 'kind' }), { log: memoryLog() });
  await expect(run.start(parts)).rejects.toThrow("can't give a fair verdict");
});

test('a run scores nothing while its scoring code is changed, and goes on once that is undone', async () => {
  const metric = { type: 'code', source: 'function evaluate() { return 0.5; }' };
  const { run, parts, state } = await evolved({ problem: { dataset, metric }, settings: { generations: 0 } });
  const { evaluations } = state;
  const evaluator = { ...parts.evaluator, fingerprint: async () => ({ 'the source': 'another' }) };
  await run.change({ generations: 1 });
  for (const work of ['start', 'test'])
    expect((await run[work]({ ...parts, evaluator })).message).toMatch(/^The source has changed.*undo that/);
  expect(state.evaluations).toBe(evaluations);
  expect((await run.start(parts)).reason).toBe('generations');
  expect(state.setupChanges).toEqual([]);
});

test('a run does not go on if a logged output would now get another score', async () => {
  const { events, parts } = await evolved({ problem: { dataset }, settings: { generations: 0 } });
  const at = events.findIndex(({ type }) => type === 'row-scored');
  const result = { ...events[at].result, score: 1 - events[at].result.score };
  const run = new Run(events.with(at, { ...events[at], result }), { log: memoryLog() });
  await expect(run.start(parts)).rejects.toThrow(/would score 1 output of this run differently.*new run/);
});
