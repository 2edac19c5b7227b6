import { expect, test } from 'vitest';
import { exportCandidates } from '../formats/export';
import { reportOf } from '../formats/report';
import { evolved } from '../test-support/prompt-runs';
import { finished } from '../test-support/runs';
import { historyOf } from './history';
import { describePart, runUpTo } from './past';
import { NO_PREFERENCES } from './preferences';

const exported = (state, scope) => JSON.parse(exportCandidates(state, scope, 'json'));
const ids = (candidates) => candidates.map(({ id }) => id);

test('an export of generation 3 of 8 has the front and the best that the chart shows there', async () => {
  const { state } = await finished({ settings: { proposer: 'random', generations: 8 } });
  const shown = historyOf(state).generations.find(({ generation }) => generation === 3);
  const part = runUpTo(state, 3);
  expect(ids(shown.front)).not.toEqual(ids(state.front));
  expect(ids(exported(part, 'front'))).toEqual(ids(shown.front));
  expect(exported(part, 'best').id).toBe(shown.best.id);
  expect(ids(exported(part, 'all'))).toEqual(ids(state.candidates.filter((one) => one.generation <= 3)));
  expect(reportOf(part, NO_PREFERENCES, describePart(part, state))).toContain('up to generation 3 of 8');
  expect(describePart(runUpTo(state, 8), state)).toBeNull();
});

test("an earlier iteration of a prompt run has its own best, and not the later one's verdict", async () => {
  const { state, result } = await evolved({ settings: { budget: 150 } });
  expect(result.test.verdict).toBe('better');
  const part = runUpTo(state, 0);
  expect(exported(part, 'best').id).toBe(1);
  expect(reportOf(part, NO_PREFERENCES)).not.toContain('Better than the seed');
});
