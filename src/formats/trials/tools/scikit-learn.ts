import { isJsonList, own } from '../../../base/json';
import type { Table } from '../../table/table';
import { byPrefix, dictionariesUnder, textsUnder } from './cells';
import type { Ending, Tool, ToolColumn } from './contract';
import { COMPLETE, leftOut } from './endings';

const SCORE = /^mean_test_/;
const SHOWN = /^(?:mean_(?:fit_time|score_time|train_.*)|std_test_.*|n_resources)$/;
const PROMOTED = leftOut('row', 'went on to a later round of the halving search');
const FAILED: Ending = { status: 'failed', reason: 'a fit or its scoring failed in scikit-learn' };

/** The `cv_results_` of a grid, random or halving search. A higher score is always the better one there. */
export const scikitLearn: Tool = {
  name: 'scikit-learn',
  read(given) {
    const scores = given.columns.filter((header) => SCORE.test(header));
    if (scores.length === 0 || !given.columns.some((header) => header.startsWith('param_'))) return null;
    const table = withPythonValues(given);
    const columns = table.columns.map((header): ToolColumn => {
      if (SCORE.test(header)) return { role: 'max', alias: header.replace(SCORE, '') };
      const parameter = byPrefix(header, [[/^param_/, 'parameter']]);
      // In a pipeline, a parameter's name begins with that of its step.
      if (parameter) return { ...parameter, alias: parameter.name?.split('__').at(-1) };
      return { role: SHOWN.test(header) ? 'metric' : 'bookkeeping' };
    });
    const results = scores.map((header) => textsUnder(table, header));
    const trials = halvingEndings(table).map((ending, row) => {
      const hasScore = results.some((texts) => /\d/.test(texts[row] ?? ''));
      return { ending: hasScore ? ending : FAILED };
    });
    return { table, columns, trials, emptyMayBeNone: !table.columns.includes('params') };
  },
};

/**
 * A parameter's own column is empty both for None and where it does not apply. The column `params` tells which, and
 * also gives a tuple as a list.
 */
function withPythonValues(table: Table): Table {
  const configs = dictionariesUnder(table, 'params');
  const rows = table.rows.map((row, at) => ({
    ...row,
    cells: row.cells.map((cell, index) => {
      const [, name] = /^param_(.*)/s.exec(table.columns[index] ?? '') ?? [];
      const config = configs[at];
      if (name === undefined || !config) return cell;
      const value = own(config, name);
      if (value === undefined) return null;
      return value === null ? 'None' : isJsonList(value) ? value : cell;
    }),
  }));
  return { ...table, rows };
}

/** A halving search scores its early rounds on part of the data, so only the last round has results. */
function halvingEndings(table: Table): Ending[] {
  const [rounds, resources] = [textsUnder(table, 'iter').map(Number), textsUnder(table, 'n_resources')];
  const parameters = table.columns
    .filter((header) => header.startsWith('param_'))
    .map((header) => textsUnder(table, header));
  // Where the resource is a parameter, such as the number of trees, each row is a whole result of its own config.
  const isWhole = parameters.some((texts) => resources.every((text, row) => text === texts[row]));
  if (rounds.length === 0 || isWhole) return table.rows.map(() => COMPLETE);
  const keys = rounds.map((_, row) => JSON.stringify(parameters.map((texts) => texts[row])));
  const reached = new Map<string | undefined, number>();
  for (const [row, round] of rounds.entries())
    reached.set(keys[row], Math.max(round, reached.get(keys[row]) ?? 0));
  const last = rounds.reduce((a, b) => Math.max(a, b), 0);
  return rounds.map((round, row) => {
    if (round === last) return COMPLETE;
    if (round !== reached.get(keys[row])) return PROMOTED;
    const reason = `The halving search dropped it after a round with ${resources[row]} samples.`;
    return { status: 'stopped', reason, step: round + 1 };
  });
}
