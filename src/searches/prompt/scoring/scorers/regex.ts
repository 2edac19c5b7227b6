import { messageOf } from '../../../../base/wording';
import type { EvaluatorSpec } from '../../../../problem/evaluators/kinds';
import type { ScorerSpec } from '../../problem/schema';
import { cited, type Scorer } from './scorer';
import { exact } from './text';

/** A pattern can take for ever to match, so it runs in an evaluator's sandbox, which has a time limit. */
export const MATCHER: EvaluatorSpec = {
  language: 'javascript',
  timeout: 2,
  source: `function evaluate(output, { pattern, flags }) {
    const match = new RegExp(pattern, flags).exec(output);
    return { score: match ? 1 : 0, output: match ? (match[1] ?? match[0]) : '' };
  }`,
};

export const regexScorer: Scorer<Extract<ScorerSpec, { type: 'regex' }>> = {
  evaluator: () => MATCHER,
  async grade({ expectedText, run }, spec) {
    const pattern = spec.pattern ?? expectedText;
    const { grade, answer = '' } = await run({ pattern, flags: spec.flags ?? '' });
    const comparesGroup = spec.pattern && spec.expected;
    if (grade.error) return { ...grade, feedback: '' };
    if (grade.score === 1 && comparesGroup) {
      const { score, feedback } = exact(answer, expectedText);
      return { score, feedback: `${feedback} The pattern found ${cited(answer)}.` };
    }
    const hint = comparesGroup ? ` The answer is ${JSON.stringify(expectedText)}.` : '';
    return {
      ...grade,
      feedback: `The output ${grade.score ? 'matches' : 'does not match'} /${pattern}/.${hint}`,
    };
  },
  *faultsIn({ pattern, flags, expected }) {
    const path = ['metric', 'pattern'];
    if (!pattern && !expected) yield { path, message: 'is missing: give a regular expression' };
    try {
      RegExp(pattern ?? '', flags);
    } catch (error) {
      yield { path, message: `can't be read: ${messageOf(error)}` };
    }
  },
};
