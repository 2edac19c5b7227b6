import { expect, test } from 'vitest';
import { NO_PREFERENCES } from '../../../analysis/preferences';
import { resultOf } from '../../../analysis/result';
import { axisPairs, frontAsSvg } from '../../../formats/chart/front';
import { asOptunaJournal } from '../../../formats/optuna-export';
import { reportOf } from '../../../formats/report';
import { exportCandidates } from '../../../formats/export';
import { evolved } from '../../../test-support/prompt-runs';
import { teamRows } from '../../../test-support/scripted-prompts';

const problem = { dataset: { rows: teamRows(18, 2), id: 'id', split: { train: 4, validation: 6, test: 8 } } };
const price = { input: 1, output: 1 };

test.each([
  ['before its first call', 'maxCostUsd', { maxCostUsd: 0.0001, price }],
  ["after the seed's validation", 'maxCostUsd', { maxCostUsd: 0.0016, price }],
  [
    'at a costly reflection',
    'maxCostUsd',
    { maxCostUsd: 0.05, price: { input: 90, output: 90 }, taskPrice: price },
  ],
  ['for want of tokens', 'maxTokens', { maxTokens: 1600 }],
])(
  'a run that stops %s has no verdict, and names an amount that takes it to one',
  async (_, limit, settings) => {
    const { run, parts, state, stop, result } = await evolved({ problem, settings });
    expect(result.test).toBeNull();
    expect(stop.message).toContain('before any rewrite, so there is no verdict');
    await run.change({ [limit]: Number(/limit to \$?([\d.]*\d)/.exec(stop.message)[1]) });
    await run.start(parts);
    expect(resultOf(state).test).toMatchObject({ seed: 0, best: 1, verdict: 'better' });
  },
);

test('the exported best prompt carries its verdict', async () => {
  const { state, result } = await evolved({ problem, settings: { generations: 3 } });
  expect(JSON.parse(exportCandidates(state, 'best', 'json')).test).toEqual(result.test);
  for (const format of ['json', 'yaml', 'csv'])
    expect(exportCandidates(state, 'best', format)).toContain('Better than the seed. On 8 test rows');
  const chart = frontAsSvg(state, axisPairs(state)[0], null);
  for (const file of [chart, asOptunaJournal(state, state.candidates), reportOf(state, NO_PREFERENCES)])
    expect(file).toContain('Better than the seed');
});
