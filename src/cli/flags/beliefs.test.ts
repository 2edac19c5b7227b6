import { expect, test } from 'vitest';
import { describeBelief } from '../../problem/beliefs';
import type { Problem } from '../../problem/schema';
import { PROBLEM } from '../../test-support/runs';
import { readClaim } from './beliefs';

const problem: Problem = {
  ...PROBLEM,
  requirements: [
    { name: 'size', max: 9 },
    { name: 'heat', min: 1, max: 9 },
  ],
  parameters: { ...PROBLEM.parameters, codec: { type: 'categorical', choices: ['lzo', 'xz', 'none'] } },
};

test.each([
  ['2<=x<=8 is promising', '2 ≤ x ≤ 8 is promising'],
  ['codec=lzo or none is promising for cost', 'codec = lzo or none is promising for cost'],
  ['y lowers Size', 'Raising y lowers size'],
  ['y lowers latency', 'Raising y lowers latency'],
  ['fails if y>=800 and codec=xz', 'A config fails if y ≥ 800 and codec = xz'],
])('the claim "%s" is read, and so are the words that it is shown in', (typed, shown) => {
  const belief = readClaim(typed, problem);
  expect(describeBelief(belief)).toBe(shown);
  expect(readClaim(shown, problem)).toEqual(belief);
});

test.each([
  ['x raises heat', 'required to lie between two limits'],
  ['x is good', "can't be read. Write it like"],
  ['x>3 is promising', "can't be read. Write it like"],
  ['x raises costs', 'objective is "costs", which is no objective or required number. Did you mean "cost"?'],
])('the claim "%s" is refused', (typed, message) => {
  expect(() => readClaim(typed, problem)).toThrow(message);
});
