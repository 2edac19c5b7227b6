import { own } from '../../../base/json';
import { mean } from '../../../numeric/paired';
import type { Draft } from '../../../run/state/draft';
import { settle } from '../../../run/state/fold-candidates';
import { LENGTH, lengthOf, rowObjectives, scoreOf } from '../problem/problem';
import { evolutionDraftOf, updatePrompt } from './fold-iteration';
import { leadersOf } from './leaders';
import type { RowResult } from './records';
import { configOf, idsOf, meritOf, outscores, resultOn, scoreOn, SEED, type Evolution } from './state';

/** Gives a candidate its objectives from the validation rows, and updates the best and the leaders. */
export function finishValidation(draft: Draft, id: number, importedScore?: number): void {
  const evolution = evolutionDraftOf(draft);
  const { problem } = evolution;
  const rows = idsOf(problem, 'validation');
  const results = rows.flatMap((row) => resultOn(evolution, id, row) ?? []);
  if (importedScore === undefined && results.length < rows.length)
    throw new Error(`Candidate ${id} is only partly validated.`);
  if (id === SEED && problem.worst === undefined) lowerWorstScore(evolution, results);

  // An error counts as the worst score, but the other objectives need at least one row without an error.
  const others = rowObjectives(problem)
    .slice(1)
    .map(({ name }) => name);
  const error = results.every((result) => result.error) && results[0]?.error;
  if (error && others.length > 0) {
    settle(draft, id, [{ status: 'failed', failure: { phase: 'evaluate', message: error.message } }]);
    updatePrompt(draft, id, { standing: 'refused' });
    return;
  }

  const score = importedScore ?? mean(rows.map((row) => scoreOn(evolution, id, row) ?? NaN));
  const means = meansOf(results);
  const objectives = {
    [scoreOf(problem).name]: score,
    ...Object.fromEntries(others.map((name) => [name, means.get(name) ?? NaN])),
    [LENGTH.name]: lengthOf(configOf(draft, id)),
  };
  const metrics = Object.fromEntries([...means].filter(([name]) => !others.includes(name)));
  settle(draft, id, [{ status: 'valid', objectives, metrics }]);
  updatePrompt(draft, id, { standing: 'validated', score });
  if (evolution.best === null || outscores(evolution, id, evolution.best)) evolution.best = id;
  evolution.leaders = leadersOf(draft, evolution);
}

/** An error counts as no better than the seed's worst row, so that it never looks like a gain on any scale of scores. */
function lowerWorstScore(evolution: Draft<Evolution>, results: readonly RowResult[]): void {
  const objective = scoreOf(evolution.problem);
  for (const { score } of results)
    if (score !== null && meritOf(objective, score) < meritOf(objective, evolution.worst))
      evolution.worst = score;
}

/** The mean of each number other than the score, over the rows that have it. */
function meansOf(results: readonly RowResult[]): Map<string, number> {
  const names = [...new Set(results.flatMap(({ values = {} }) => Object.keys(values)))];
  const columns = Object.entries({
    cost: results.flatMap(({ costUsd }) => costUsd ?? []),
    latency: results.flatMap(({ latencyMs }) => latencyMs ?? []),
    tokens: results.flatMap(({ inputTokens, outputTokens }) =>
      inputTokens === null ? [] : inputTokens + (outputTokens ?? 0),
    ),
    ...Object.fromEntries(
      names.map((name) => [name, results.flatMap(({ values = {} }) => own(values, name) ?? [])]),
    ),
  });
  return new Map(columns.flatMap(([name, values]) => (values.length > 0 ? [[name, mean(values)]] : [])));
}
