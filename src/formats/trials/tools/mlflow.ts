import type { Table } from '../../table/table';
import { byPrefix, statesUnder, textsUnder } from './cells';
import type { Reading, Tool, ToolColumn } from './contract';
import { endingOfRun, leftOut } from './endings';
import { unmarkedColumns } from './unmarked';

const PREFIXES = [
  [/^params\./, 'parameter'],
  [/^metrics\.(?!system\/)/, 'result'],
  [/^tags\.(?!mlflow\.)/, 'ignore'],
] as const;
const ON_THE_PAGE = /^(?:Start Time|Duration|Run ID|Name|Source Type|Source Name|User|Status|system\/.*)$/;
const PARENT = leftOut('run', 'held the runs of a sweep');

/** What `mlflow.search_runs()` and `mlflow experiments csv` give, and what its page downloads. */
export const mlflow: Tool = {
  name: 'MLflow',
  read(table) {
    const read = columnsOf(table);
    if (!read) return null;
    const [ids, states] = [textsUnder(table, 'run_id', 'Run ID'), statesUnder(table, 'status', 'Status')];
    const names = textsUnder(table, 'tags.mlflow.runName', 'Name');
    const sweeps = sweepsIn(table);
    const trials = table.rows.map((_, row) => {
      const name = names[row] ?? ids[row];
      return {
        place: name ? `run ${name}` : undefined,
        ending: sweeps.has(ids[row]) ? PARENT : endingOfRun(states[row], 'MLflow'),
      };
    });
    return { table, trials, ...read };
  },
};

function columnsOf(table: Table): Pick<Reading, 'columns' | 'notes'> | null {
  const has = (pattern: RegExp): boolean => table.columns.some((header) => pattern.test(header));
  if (has(/^Run ID$/) && has(/^Source Type$/))
    return unmarkedColumns(table, (header) => ON_THE_PAGE.test(header));
  if (!has(/^params\./) || !has(/^(?:metrics\.|run_id$)/)) return null;
  return {
    columns: table.columns.map((header): ToolColumn => byPrefix(header, PREFIXES) ?? { role: 'bookkeeping' }),
  };
}

/** The trials of a sweep are the children of a run, which is no trial itself. Children without parameters are no sweep. */
function sweepsIn(table: Table): Set<string | null | undefined> {
  const parameters = table.columns
    .filter((header) => header.startsWith('params.'))
    .map((header) => textsUnder(table, header));
  const parents = textsUnder(table, 'tags.mlflow.parentRunId');
  return new Set(parents.filter((parent, row) => parent && parameters.some((texts) => texts[row])));
}
