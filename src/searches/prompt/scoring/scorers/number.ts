import { answerNumberIn, type AnswerNumber } from '../reading/numbers';
import { answersIn } from '../reading/words';
import type { Grade } from './scorer';

const NO_NUMBER: AnswerNumber = { value: NaN, scale: 1 };

export function closeNumber(output: string, expected: string, tolerance = 0): Grade {
  const got = answerNumberIn(output);
  const wanted = answersIn(expected).map((answer) => answerNumberIn(answer) ?? NO_NUMBER);
  const match = got && wanted.find((one) => isClose(got, one, tolerance));
  if (match) return { score: 1, feedback: `Right: the answer is ${shown(match)}.` };
  const found = got === undefined ? 'has no number' : `gives ${shown(got)}`;
  const working = /(?!e[-+]?\d)\p{L}/iu.test(expected) ? `\nThe expected text: ${expected}` : '';
  return {
    score: 0,
    feedback: `Wrong: the answer is ${wanted.map(shown).join(' or ')}, and the output ${found}.${working}`,
  };
}

/** "25%" is both 0.25 and 25, since the question may have named the scale. The tolerance is on the expected scale. */
function isClose(got: AnswerNumber, wanted: AnswerNumber, tolerance: number): boolean {
  const readings = [got.value * (got.scale / wanted.scale)];
  if (got.scale === 1 || wanted.scale === 1) readings.push(got.value);
  return readings.some(
    (value) => Math.abs(value - wanted.value) <= tolerance + 1e-12 * Math.abs(wanted.value),
  );
}

function shown({ value, scale }: AnswerNumber): string {
  if (scale < 1) return `${value}%`;
  return scale === 1 ? String(value) : `${value} × ${scale}`;
}

export function describeNumber(output: string): string {
  const number = answerNumberIn(output);
  return number === undefined ? 'no number' : `the number ${shown(number)}`;
}
