import { answerNumberIn } from '../reading/numbers';
import { answersIn } from '../reading/words';
import type { Grade } from './scorer';

export function closeNumber(output: string, expected: string, tolerance = 0): Grade {
  const got = answerNumberIn(output);
  const wanted = answersIn(expected).map((answer) => answerNumberIn(answer) ?? NaN);
  const match = wanted.find((one) => Math.abs((got ?? NaN) - one) <= tolerance + 1e-12 * Math.abs(one));
  if (match !== undefined) return { score: 1, feedback: `Right: the answer is ${match}.` };
  const found = got === undefined ? 'has no number' : `gives ${got}`;
  const working = /(?!e[-+]?\d)\p{L}/iu.test(expected) ? `\nThe expected text: ${expected}` : '';
  return {
    score: 0,
    feedback: `Wrong: the answer is ${wanted.join(' or ')}, and the output ${found}.${working}`,
  };
}

export function describeNumber(output: string): string {
  const number = answerNumberIn(output);
  return number === undefined ? 'no number' : `the number ${number}`;
}
