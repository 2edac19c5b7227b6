import { expect, test } from 'vitest';
import { parseProblem } from '../checking/parse';
import { domainOf } from './table';

const order = domainOf({ type: 'permutation', items: ['parse', 'dead code', 3] });
const some = domainOf({ type: 'subset', items: ['a', 'b', 'c', 'd,e'], min: 1, max: 2 });

test.each([
  [['3', 'PARSE', 'dead code']],
  ['3, parse, dead code'],
  ['3 -> parse -> dead code'],
  ['3 → parse → dead code'],
  ['[3,"parse","dead code"]'],
  ["(3, 'parse', 'dead code')"],
])('an order is read from %j', (written) => {
  expect(order.read(written)).toEqual([3, 'parse', 'dead code']);
});

test('a subset is put in the order of its items, so that it has one spelling', () => {
  expect(some.read(['c', 'a'])).toEqual(['a', 'c']);
  expect(some.read(`['d,e', 'b']`)).toEqual(['b', 'd,e']);
  expect(some.read('[]')).toEqual([]);
});

test.each([
  [order, ['parse', 3], ' lacks "dead code"'],
  [order, ['parse', 3, 3], ' holds 3 twice'],
  [order, ['parse', 3, 'link'], ' holds "link", which is not one of "parse", "dead code", 3'],
  [some, [], ' must hold at least 1 of its items, not 0'],
  [some, ['a', 'b', 'c'], ' may hold at most 2 of its items, not 3'],
  [some, '["x"]', ' holds "x", which is not one of "a", "b", "c", "d,e"'],
  [order, 'parse > link > 3', ' holds "link", which is not one of "parse", "dead code", 3'],
  [some, 'x', ' must be a list of 1 to 2 of "a", "b", "c", "d,e", not "x"'],
])('a list that does not fit is told why (%#)', (domain, value, fault) => {
  expect(domain.fault(domain.read(value))).toBe(fault);
});

test.each([
  [{ type: 'permutation', items: [1, 'a', '1'] }, 'repeats the item "1"'],
  [{ type: 'subset', items: ['a'], min: 2 }, 'must not be above the number of items (1), but is 2'],
  [{ type: 'subset', items: ['a', 'b'], min: 2, max: 1 }, 'must not be above max (1), but is 2'],
  [{ type: 'subset', items: [...Array(1001).keys()] }, 'has more than the limit of 1,000 items'],
])('a faulty declaration is refused (%#)', (x, message) => {
  const problem = {
    name: 'p',
    parameters: { x },
    objectives: [{ name: 'y', goal: 'min' }],
    evaluator: { manual: true },
  };
  expect(parseProblem(problem).errors.map((error) => error.message)).toEqual([message]);
});
