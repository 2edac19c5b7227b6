import type { ScorerSpec, ScorerType } from '../../problem/schema';
import { gradeJson } from './fields';
import { gradeByJudge } from './judge';
import { closeNumber } from './number';
import { regexScorer } from './regex';
import type { Scorer } from './scorer';
import { contains, exact } from './text';

const SCORERS: { readonly [Type in ScorerType]: Scorer<Extract<ScorerSpec, { type: Type }>> } = {
  exact: { grade: ({ output, expectedText }) => exact(output, expectedText), longestAnswer: 200 },
  contains: { grade: ({ output, expectedText }) => contains(output, expectedText) },
  regex: regexScorer,
  number: {
    grade: ({ output, expectedText }, { tolerance }) => closeNumber(output, expectedText, tolerance),
  },
  json: { grade: gradeJson },
  judge: { grade: gradeByJudge, promptLength: ({ rubric }) => rubric.length },
  code: {
    grade: async ({ run, fields }) => (await run(fields)).grade,
    evaluator: (spec) => spec,
    givesObjectives: true,
  },
};

export function scorerOf({ type }: ScorerSpec): Scorer<ScorerSpec> {
  return SCORERS[type];
}
