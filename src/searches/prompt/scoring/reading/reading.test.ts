import { expect, test } from 'vitest';
import { contains, describeContents, exact } from '../scorers/text';
import { answerNumberIn } from './numbers';

test.each([
  ['$\\boxed{12{,}400}$', 12400],
  ['\\boxed{\\frac{3}{4}} after 2 steps', 0.75],
  ['The floor is 18 m².', 18],
  ['18 \\text{ cm}^{2}', 18],
  ['18 m2 of CO₂', 18],
  ['结果是-7', -7],
  ['3月-5月', 5],
  ['10%-12%', 12],
  ['½ hour', 0.5],
  ['1½ hours', 1.5],
  ['so 2 1/4', 2.25],
  ['\\frac{1}{2}', 0.5],
  ['x = -\\dfrac12', -0.5],
  ['3 × 10⁻⁴', 3e-4],
  ['1.5 \\times 10^{3}', 1500],
  ['It is **42**.¹', 42],
  ['2^10', 1024],
  ['on 1/2/2024', 2024],
  ['-\\$5', -5],
])('the answer in %j is %d', (text, number) => {
  expect(answerNumberIn(text)).toBe(number);
});

test.each([
  ['The change is -8', '8', 0],
  ['The change is −8', '-8', 1],
  ['It lost -8 kg', '8 kg', 0],
  ['12,400 in all', '12400', 1],
  ['12,400 in all', '400', 0],
  ['vitamin B12', '12', 0],
  ['agent 7', '007', 0],
  ['Python 3.10', '3.1', 0],
  ['It came in version **3.1**.', '3.10', 0],
  ['It came in Python 3.10.', '3.10', 1],
  ['It costs $3.10', '3.1', 1],
  ['About 3.10 metres', '3.1', 1],
  ['It is a tie, so C', 'A', 0],
  ['A tie. So C', 'A', 0],
  ["I'd say C", 'D', 0],
  ['It is a tie, so C', 'C', 1],
  ['A is right', 'A', 1],
  ['the answer is (a)', 'A', 1],
  ['答案是A', 'A', 1],
  ['It is in the UK', '["United Kingdom", "UK"]', 1],
])('%j holds %j: %d', (output, expected, score) => {
  expect(contains(output, expected).score).toBe(score);
});

test('a list accepts each of its answers, and the list itself', () => {
  const list = '["United Kingdom","UK"]';
  expect(['UK', list, 'France'].map((output) => exact(output, list).score)).toEqual([1, 1, 0]);
});

test('what was read depends on what is looked for', () => {
  expect(describeContents('It is a tie at -8, so C', '["A", 8]')).toBe('the lone letter C; the number -8');
});
