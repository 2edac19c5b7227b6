import { expect, it } from 'vitest';
import { isFailed } from '../../../../run/candidate';
import { refusal } from '../../../../test-support/provider-harness';
import { prepare } from '../../../../test-support/runs';
import { keysAsked } from '../../../../test-support/scripted-model';
import { isByModel } from '../../insights';

it.each(['model', 'hybrid'])(
  'has the %s proposer explain failures after an outage that met their call',
  async (proposer) => {
    let isDown = true;
    let measured = 0;
    const { run, state, parts } = await prepare({
      settings: { proposer, generations: 3 },
      evaluate: ({ x, y }) =>
        ++measured <= 2 ? { error: 'It overheats.' } : { latency: x, cost: 1000 - x + y },
      respond: (request) =>
        isDown && keysAsked(request).includes('diagnoses') ? refusal(500, 'Down.') : undefined,
    });
    const explained = () =>
      state.candidates
        .filter(isFailed)
        .slice(0, 2)
        .map(({ insight }) => isByModel(insight));
    expect(await run.start(parts)).toMatchObject({ status: 'paused', reason: 'provider' });
    expect(explained()).toEqual([false, false]);
    isDown = false;
    await run.start(parts);
    expect(explained()).toEqual([true, true]);
  },
);
