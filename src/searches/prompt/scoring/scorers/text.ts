import { quote } from '../../../../base/wording';
import { answersIn, holds, kindOfAnswer, lettersIn, loneNumbersIn, normalised } from '../reading/words';
import { cited, type Grade } from './scorer';

export function exact(output: string, expected: string): Grade {
  const answers = answersIn(expected);
  const got = normalised(output);
  const match = [...answers, expected].find((answer) => normalised(answer) === got);
  if (match !== undefined) return { score: 1, feedback: `Right: the answer is ${cited(match)}.` };
  const isPadded = answers.some((answer) => holds(output, answer));
  const padded = isPadded ? ' The output holds it, but must hold nothing else.' : '';
  return { score: 0, feedback: `Wrong: the answer is ${answers.map(cited).join(' or ')}.${padded}` };
}

export function contains(output: string, expected: string): Grade {
  const answers = answersIn(expected);
  const match = answers.find((answer) => holds(output, answer));
  return match === undefined
    ? { score: 0, feedback: `Wrong: the output must hold ${answers.map(cited).join(' or ')}.` }
    : { score: 1, feedback: `Right: the output holds ${cited(match)}.` };
}

export function describeText(output: string): string {
  return `the text ${quote(normalised(output))}`;
}

/** What `contains` looks through, which depends on whether it looks for a letter, a number or words. */
export function describeContents(output: string, expected: string): string {
  const listed = (noun: string, items: readonly (string | number)[]): string => {
    const all = [...new Set(items)];
    return all.length === 0 ? `no ${noun}` : `the ${noun}${all.length > 1 ? 's' : ''} ${all.join(', ')}`;
  };
  const readings = {
    letter: listed('lone letter', lettersIn(output)),
    number: listed('number', loneNumbersIn(output)),
    words: describeText(output),
  };
  return [...new Set(answersIn(expected).map((answer) => readings[kindOfAnswer(answer)]))].join('; ');
}
