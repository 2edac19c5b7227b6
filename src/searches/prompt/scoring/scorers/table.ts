import type { ScorerSpec, ScorerType } from '../../problem/schema';
import { describeJson, gradeJson } from './fields';
import { gradeByJudge } from './judge';
import { closeNumber, describeNumber } from './number';
import { regexScorer } from './regex';
import { byRule, type Scorer } from './scorer';
import { contains, describeContents, describeText, exact } from './text';

const SCORERS: { readonly [Type in ScorerType]: Scorer<Extract<ScorerSpec, { type: Type }>> } = {
  exact: { ...byRule({ grade: exact, describe: describeText }), longestAnswer: 200 },
  contains: byRule({ grade: contains, describe: describeContents }),
  regex: regexScorer,
  number: byRule({
    grade: (output, expected, { tolerance }) => closeNumber(output, expected, tolerance),
    describe: describeNumber,
  }),
  json: byRule({ grade: gradeJson, describe: describeJson }),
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
