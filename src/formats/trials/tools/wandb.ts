import type { Table } from '../../table/table';
import { byPrefix, spread, statesUnder, textsUnder } from './cells';
import type { Reading, Tool, ToolColumn } from './contract';
import { endingOfRun } from './endings';
import { unmarkedColumns } from './unmarked';

/** A name that begins with an underscore is W&B's own, and so are the histograms of a watched model. */
const OWN = /(?:^|\.)_|^(?:summary\.)?(?:gradients|parameters|system)\//;
const ON_THE_PAGE =
  /^(?:Name|ID|Agent|State|Notes|User|Tags|Created|Updated|End Time|Runtime|Sweep|Group|Job Type|Hostname|Description|Commit|GitHub|GPU Count|GPU Type|column 1|Unnamed: 0)$/;
const STATE = /^(?:finished|failed|crashed|killed|running|pending|preempt\w+|-|)$/;
const PREFIXES = [
  [/^config[./]/, 'parameter'],
  [/^summary[./]/, 'result'],
] as const;

/** What the page of Weights & Biases downloads, and the data frame of configs and summaries from its API. */
export const wandb: Tool = {
  name: 'Weights & Biases',
  read(given) {
    const isFrame = given.columns.includes('config') && given.columns.includes('summary');
    const table = isFrame ? spread(spread(given, 'config', '.'), 'summary', '.') : given;
    const read = columnsOf(table);
    if (!read) return null;
    const [names, states] = [textsUnder(table, 'Name', 'name'), statesUnder(table, 'State', 'state')];
    const trials = table.rows.map((_, row) => ({
      place: names[row] ? `run ${names[row]}` : undefined,
      ending: endingOfRun(states[row], 'Weights & Biases'),
    }));
    return { table, trials, ...read };
  },
};

function columnsOf(table: Table): Pick<Reading, 'columns' | 'notes'> | null {
  const has = (header: string): boolean => table.columns.includes(header);
  if (PREFIXES.every(([prefix]) => table.columns.some((header) => prefix.test(header)))) {
    const columnOf = (header: string): ToolColumn =>
      (!OWN.test(header) && byPrefix(header, PREFIXES)) || { role: 'bookkeeping' };
    return { columns: table.columns.map(columnOf) };
  }
  // The page exports only the columns that it shows, so no one of them is sure to be there.
  const marks = ['State', 'Created', 'Runtime', 'Sweep', 'Tags', 'User'].filter(has);
  const isPage =
    has('Name') &&
    (has('_wandb') || (marks.length >= 3 && (has('Runtime') || has('Sweep')))) &&
    statesUnder(table, 'State').every((state) => STATE.test(state ?? ''));
  if (!isPage && !(has('_runtime') && has('_timestamp'))) return null;
  const isOwn = (header: string): boolean => ON_THE_PAGE.test(header) || /^(?:name|id|state)$/.test(header);
  return unmarkedColumns(table, (header) => isOwn(header) || OWN.test(header));
}
