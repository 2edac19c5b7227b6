import { expect, test } from 'vitest';
import { afterThinking, scriptedModel } from '../../../../test-support/provider-harness';
import { draftProblem } from './draft-problem';

const draftWith = (high: number) =>
  JSON.stringify({
    parameters: { heat: { type: 'int', low: 1, high } },
    objectives: [{ name: 'cost', goal: 'min' }],
  });

test('a draft that thinking cut off is asked for with more room, which its mending keeps', async () => {
  const { ask, requests } = await scriptedModel('compatible', (request) =>
    afterThinking(25_000, request, draftWith(request.index < 2 ? 0 : 9)),
  );
  expect(await draftProblem('An oven.', ask)).toEqual({ fields: JSON.parse(draftWith(9)), faults: [] });
  expect(requests.map(({ body }) => body.max_tokens)).toEqual([20_000, 80_000, 80_000]);
});

test('every call of a draft has its effort, and a high effort starts with more room', async () => {
  const { ask, requests } = await scriptedModel('compatible', [draftWith(0), draftWith(9)]);
  await draftProblem('An oven.', ask, 'high');
  expect(requests.map(({ body }) => [body.reasoning_effort, body.max_tokens])).toEqual([
    ['high', 40_000],
    ['high', 40_000],
  ]);
});

test('thinking without end costs two calls, and an answer that is cut off costs one', async () => {
  const endless = await scriptedModel('compatible', (request) => afterThinking(Infinity, request, '{}'));
  await expect(draftProblem('An oven.', endless.ask)).rejects.toThrow('Set a lower effort');
  const cut = await scriptedModel('compatible', [{ text: draftWith(9), cutOff: true }]);
  await expect(draftProblem('An oven.', cut.ask)).rejects.toThrow('a larger context');
  expect([endless.requests.length, cut.requests.length]).toEqual([2, 1]);
});
