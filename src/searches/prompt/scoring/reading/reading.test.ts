import { expect, test } from 'vitest';
import { closeNumber } from '../scorers/number';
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
  ['\\fbox{18} in 2 steps', 18],
  ['\\frac{ 1.5 }{ -3 }', -0.5],
  ['\\frac{1,000}{4}', 250],
  ['4 for x_1', 4],
  ['结果是负7', -7],
  ['It is \u20117', -7],
  ['الجواب ١٢٫٥', 12.5],
  ['उत्तर १२ है', 12],
  ['1 234 567', 1234567],
  ['250\u00a0500', 250500],
  ['250 000 people', 250000],
  ['100 200 300', 300],
  ['in 2020 500 came', 500],
  ["CHF 1'234.50", 1234.5],
  ['1,00,000 rupees', 100000],
  ['1.234.567', 1234567],
  ['Die Antwort ist 2,5.', 2.5],
  ['\\boxed{2{,}5}', 2.5],
  ['0,125 l', 0.125],
  ['1.234,50 €', 1234.5],
  ['the point (3,4)', 4],
  ['1,2,3', 3],
  ['12 kg of CO2', 12],
  ['9.8 m/s2', 9.8],
  ['5 days, says GPT-4', 5],
  ['3 pens cost Rs500', 500],
  ['vitamin B12', 12],
  ['It is 42 km [1][2].', 42],
  ['2 × 21 is [42]', 42],
  ['After 2 steps: [42]', 42],
  ['<answer>12</answer>, as 3 × 4', 12],
  ['\\boxed{2\\sqrt{3}}', 2 * Math.sqrt(3)],
  ['-\\frac{\\sqrt{3}}{2}', -Math.sqrt(3) / 2],
  ['√2', Math.SQRT2],
  ['3\\pi', 3 * Math.PI],
  ['\\frac{\\pi}{2}', Math.PI / 2],
  ['12.57, by using π', 12.57],
])('the answer in %j is %d', (text, number) => {
  expect(answerNumberIn(text)?.value).toBe(number);
});

test.each([
  ['$1.5 million', '1500000', 1],
  ['$1.5 million', '1.5', 1],
  ['$1.5 million', '1.5 billion', 0],
  ['1.2万', '12k', 1],
  ['25%', '0.25', 1],
  ['25 per cent', '25', 1],
  ['0.25', '25%', 1],
  ['0.25%', '25%', 0],
  ['5\\sqrt{3}', '2\\sqrt{3}', 0],
])('%j is the number %j: %d', (output, expected, score) => {
  expect(closeNumber(output, expected).score).toBe(score);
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
  ['It is a $5 tie, so C', 'A', 0],
  ['B) A cat', 'A', 0],
  ['N/A', 'A', 0],
  ['**New** York', 'new york', 1],
  ['C++ at 5 °C', 'C', 0],
  ['an A-level', 'A', 0],
  ['8km away', '8', 1],
  ['the 8th', '8', 0],
  ['It is non-toxic', 'toxic', 0],
  ['STRASSE in İzmir', 'straße in izmir', 1],
  ['well\u2011kno\u200bwn', 'well-known', 1],
  ['the Ivory Coast', `["Côte d'Ivoire", 'Ivory Coast']`, 1],
  ['the UK', "['United Kingdom' 'UK']", 1],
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
