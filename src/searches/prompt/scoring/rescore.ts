import { asText, own } from '../../../base/json';
import { expectedColumn } from '../problem/problem';
import type { PromptProblem } from '../problem/schema';
import type { RowResult } from '../state/records';
import { rowById, type Evolution } from '../state/state';
import { scorerOf } from './scorers/table';

function expectedTextOn(problem: PromptProblem, row: string): string {
  return asText(own(rowById(problem, row).fields, expectedColumn(problem) ?? '') ?? '');
}

/** What the scorer read from an output, such as "the number 18". A judge and the user's code don't tell. */
export function readingOf(problem: PromptProblem, row: string, result: RowResult): string | undefined {
  if (!problem.metric || result.error || result.clipped) return undefined;
  return scorerOf(problem.metric).rule?.describe(result.output, expectedTextOn(problem, row));
}

/** The logged scores that the scorer would no longer give, because another version of Paretoscope read the outputs. */
export function correctedScores({ problem, results }: Evolution): { row: string; was: number; is: number }[] {
  const { metric, sealed } = problem;
  const rule = metric && scorerOf(metric).rule;
  if (!metric || !rule || sealed) return [];
  return [...results].flatMap(([key, { score: was, output, clipped }]) => {
    if (was === null || clipped) return [];
    const row = key.slice(key.indexOf('/') + 1);
    const is = rule.grade(output, expectedTextOn(problem, row), metric).score ?? was;
    return is === was ? [] : { row, was, is };
  });
}
