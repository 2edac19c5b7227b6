import type { Json, JsonObject } from '../../../../base/json';
import { quote, shorten } from '../../../../base/wording';
import type { Question } from '../../../../engine/question';
import type { Reply } from '../../../../models/call';
import type { Fault } from '../../../../problem/checking/faults';
import type { EvaluatorSpec } from '../../../../problem/evaluators/kinds';
import type { RowResult } from '../../state/records';

/** What a scorer makes of one output. The reflection model reads the feedback. */
export type Grade = Pick<RowResult, 'score' | 'values' | 'feedback' | 'trace'> &
  Partial<Pick<RowResult, 'error'>>;

/** What a scorer is given of one row. */
export interface Grading {
  readonly output: string;
  readonly fields: JsonObject;
  /** The fields that the task model was shown. */
  readonly inputs: JsonObject;
  /** The row's value in the expected column, and the same as text. */
  readonly expected: Json | undefined;
  readonly expectedText: string;
  /** Runs the scorer's evaluator on the output and these fields. */
  readonly run: (fields: JsonObject) => Promise<{ grade: Grade; answer?: string }>;
  readonly ask: (
    question: Question,
    faultIn: (reply: Reply) => string | null,
  ) => Promise<{ reply: Reply } | { fault: string }>;
}

/** A way to score that needs only the output and the expected text, so it can be applied to a logged output again. */
export interface Rule<Spec> {
  grade(output: string, expected: string, spec: Spec): Grade;
  /** What it reads from the output, such as "the number 18". */
  describe(output: string, expected: string): string;
}

/** One way to score an output. `Spec` is its entry under `metric` in a problem file. */
export interface Scorer<Spec> {
  grade(grading: Grading, spec: Spec): Grade | Promise<Grade>;
  readonly rule?: Rule<Spec>;
  /** The code that it runs through `run`. */
  evaluator?(spec: Spec): EvaluatorSpec;
  /** What is wrong with the spec beyond its schema. */
  faultsIn?(spec: Spec): Iterable<Fault>;
  /** It can give other objectives beside the score. */
  readonly givesObjectives?: true;
  /** For estimates: the most characters that a task model is likely to answer with. */
  readonly longestAnswer?: number;
  /** For estimates: the characters that it adds to its call to a model for each row, if it makes one. */
  promptLength?(spec: Spec): number;
}

export function byRule<Spec>(rule: Rule<Spec>): Scorer<Spec> {
  return { rule, grade: ({ output, expectedText }, spec) => rule.grade(output, expectedText, spec) };
}

export function ungraded(source: NonNullable<RowResult['error']>['source'], message: string): Grade {
  return { score: null, feedback: '', error: { source, message } };
}

/** Quotes a text in feedback. It may be longer than in an error message, since the model must learn from it. */
export function cited(text: string): string {
  return text.length <= 50 ? quote(text) : `"${shorten(text, 4000)}"`;
}
