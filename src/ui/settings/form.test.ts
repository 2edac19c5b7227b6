import { expect, it } from 'vitest';
import { settingsWith, withChanges } from '../../run/settings/settings';
import { SEARCHES } from '../../searches/table';
import { PROBLEM } from '../../test-support/runs';
import { errorIn, inputsFor, settingsIn, type Edits } from './form';

const INPUTS = inputsFor(SEARCHES.pareto, PROBLEM);
const OBJECTIVE = PROBLEM.objectives[0]!.name;
const OLD = settingsWith({ budget: 10, targets: { [OBJECTIVE]: 3 } });
const edited = (edits: Edits) => withChanges(OLD, settingsIn(edits, INPUTS, OLD));

it('a typed smallest round raises the population, unless that is typed too', () => {
  expect(edited({ minBatch: '32' })).toEqual({ ...OLD, minBatch: 32, population: 32 });
  expect(edited({ minBatch: '32', population: '9' }).population).toBe(9);
});

it('an emptied field drops its limit or its target', () => {
  expect(edited({ budget: ' ', [`targets.${OBJECTIVE}`]: '' })).toEqual({
    ...OLD,
    budget: null,
    targets: null,
  });
});

it('a field with an error says what it takes, and changes nothing', () => {
  const edits = { population: '', maxCostUsd: '0' };
  expect(INPUTS.flatMap((input) => errorIn(edits, input) ?? [])).toEqual([
    'Give a whole number, 1 or more.',
    'Give a number above 0.',
  ]);
  expect(edited(edits)).toEqual(OLD);
});
