import { isJsonObject } from '../../base/json';
import { counted } from '../../base/wording';
import { looksLikeLog } from '../log/read';
import { readTable, tableText } from '../table/read';
import { tableOf } from '../table/records';
import { TableError, type Table, type TableOptions } from '../table/table';
import { withExportedTargets } from './exported-targets';
import { guessRoles } from './guess';
import { isJournal, readJournal } from './optuna/journal';
import type { Sheet } from './sheet';
import { sheetOfTool } from './tools/table';

export interface SheetOptions extends TableOptions {
  /** Which study of Optuna's journal or database. Without it, the last. */
  readonly study?: string;
}

/** Reads a table, another tool's export or Optuna's journal. Throws a `TableError`. */
export function readSheet(input: Uint8Array | string, options: SheetOptions = {}): Sheet {
  const start = typeof input === 'string' ? new TextEncoder().encode(input.slice(0, 1024)) : input;
  if (looksLikeLog(start))
    throw new TableError(
      "It is a run's log. Open or resume it, or export its candidates as CSV and import those.",
    );
  const { text, notes } = tableText(input, options);
  if (isJournal(text)) return readJournal(text, options.study);
  const read = withoutStopped(readTable(text, options));
  const noted = { ...read, notes: [...notes, ...read.notes] };
  const known = sheetOfTool(noted);
  if (known) return known;
  const groups = groupsIn(read);
  const table = flattened(noted, new Set(groups.values()));
  if (table.columns.length < 2) {
    throw new TableError(
      'It has only one column, and trials need a parameter and an objective. Check its separator.',
      undefined,
      'separator',
    );
  }
  const oneRowPerLine = new Set(table.rows.map(({ line }) => line)).size === table.rows.length;
  const trials = table.rows.map(({ line }, index) => ({
    place: oneRowPerLine ? `line ${line}` : `record ${index + 1}`,
    failure: null,
  }));
  return withExportedTargets({ table, trials, ...guessRoles(table, groups) });
}

/** Our own exports list the candidates that were stopped early. Those have no result, and did not fail either. */
function withoutStopped(table: Table): Table {
  const column = table.columns.findLastIndex((name) =>
    /^(?:(?:candidate_)*stopped_at|stoppedAt)$/.test(name),
  );
  const isOurs = table.columns.some((name) => /^(?:(?:candidate_)*insight_source|insightSource)$/.test(name));
  const rows = table.rows.filter(({ cells }) => (cells[column] ?? null) === null);
  const count = table.rows.length - rows.length;
  if (!isOurs || count === 0) return table;
  const note = `${counted(count, 'candidate')} that ${count === 1 ? 'was stopped early is' : 'were stopped early are'} left out.`;
  return { ...table, rows, notes: [...table.notes, note] };
}

const GROUPS = /^(?:config|params|parameters|objectives|values|results?|metrics)$/;

/** Records often keep their parameters and results in objects of their own, as our exports do. */
function groupsIn({ columns, rows }: Table): Map<string, string> {
  const groups = new Map<string, string>();
  for (const [index, group] of columns.entries()) {
    if (!GROUPS.test(group)) continue;
    for (const { cells } of rows) {
      const cell = cells[index];
      if (isJsonObject(cell))
        for (const name of Object.keys(cell)) if (!groups.has(name)) groups.set(name, group);
    }
  }
  return groups;
}

/** Gives each key in these groups a column of its own. */
function flattened(table: Table, groups: ReadonlySet<string>): Table {
  if (groups.size === 0) return table;
  const records = table.rows.map(({ line, cells }) => {
    const entries = table.columns.map((name, index) => [name, cells[index]] as const);
    const inner = entries.flatMap(([name, cell]) =>
      groups.has(name) && isJsonObject(cell) ? Object.entries(cell) : [],
    );
    return { line, fields: Object.fromEntries([...entries.filter(([name]) => !groups.has(name)), ...inner]) };
  });
  return { ...tableOf(records), notes: table.notes, decimal: table.decimal };
}
