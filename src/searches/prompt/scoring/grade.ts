import { asText, isJsonList, own, type JsonObject } from '../../../base/json';
import { parseJson } from '../../../base/parse-json';
import { messageOf } from '../../../base/wording';
import { findJson } from '../../../models/text/scan';
import type { Outcome } from '../../../run/candidate';
import { failureOfCall, type PromptContext } from '../context';
import { expectedColumn, inputsOf, scoreOf } from '../problem/problem';
import type { DataRow, Metric, PromptProblem } from '../problem/schema';
import { judgeQuestion, readGrade } from '../reflection/judge';
import type { RowResult } from '../state/records';
import { sameFields } from './metrics/fields';
import type { Grade } from './metrics/grade';
import { closeNumber } from './metrics/number';
import { contains, exact } from './metrics/text';

export type Graded = Pick<RowResult, 'score' | 'values' | 'feedback' | 'error'>;

export interface Grading {
  readonly row: DataRow;
  readonly output: string;
  /** Names the row's calls. */
  readonly key: string;
  /** Runs the problem's code on the output and these fields. */
  readonly run: (fields: JsonObject) => Promise<Outcome>;
}

/** Scores an output by the problem's metric. */
export async function grade(
  context: PromptContext,
  metric: Metric,
  { row, output, key, run }: Grading,
): Promise<Graded> {
  const { problem } = context.evolution;
  const column = expectedColumn(problem);
  const expected = column === undefined ? undefined : own(row.fields, column);
  const text = asText(expected ?? '');
  const graded = (given: Grade): Graded => ({ ...given, error: null });
  switch (metric.type) {
    case 'exact':
      return graded(exact(output, text));
    case 'contains':
      return graded(contains(output, text));
    case 'number':
      return graded(closeNumber(output, text, metric.tolerance));
    case 'json': {
      const wanted = parseJson(text) ?? text;
      const found = findJson(output, (value) => isJsonList(value) === isJsonList(wanted)).at(-1);
      return graded(sameFields(found?.open.size === 0 ? found.value : parseJson(output), wanted));
    }
    case 'regex': {
      const pattern = metric.pattern ?? text;
      const outcome = await run({ pattern, flags: metric.flags ?? '' });
      const match = gradeIn(outcome, problem, 'metric');
      if (match.score === 1 && metric.pattern && column) return graded(exact(outcome.answer ?? '', text));
      const answer = metric.pattern && column ? ` The answer is ${JSON.stringify(text)}.` : '';
      return {
        ...match,
        feedback: match.error
          ? ''
          : `The output ${match.score ? 'matches' : 'does not match'} /${pattern}/.${answer}`,
      };
    }
    case 'code':
      return gradeIn(await run(row.fields), problem, 'metric');
    case 'judge': {
      const answer = await context.ask(
        `${key}/judge`,
        judgeQuestion(metric.rubric, inputsOf(problem, row.fields), expected, output),
      );
      if (!answer.reply) return ungraded('metric', failureOfCall(context.state, answer));
      try {
        return graded(readGrade(answer.reply));
      } catch (error) {
        return ungraded('metric', messageOf(error));
      }
    }
  }
}

export function ungraded(source: NonNullable<RowResult['error']>['source'], message: string): Graded {
  return { score: null, feedback: '', error: { source, message } };
}

/** What the user's code or evaluator made of a row. */
export function gradeIn(outcome: Outcome, problem: PromptProblem, source: 'metric' | 'evaluator'): Graded {
  const feedback = outcome.feedback ?? '';
  if (outcome.status === 'failed') return { ...ungraded(source, outcome.failure.message), feedback };
  const { [scoreOf(problem).name]: score = null, ...values } = { ...outcome.metrics, ...outcome.objectives };
  return { score, ...(Object.keys(values).length > 0 && { values }), feedback, error: null };
}
