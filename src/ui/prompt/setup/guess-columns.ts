import { isList, isRecord } from '../../../base/json';
import type { Edit } from '../../../formats/documents/edit';
import { hasAnsweredChats, withDerivedColumns } from '../../../formats/prompt/derived-columns';
import { columnIndex, textsIn } from '../../../formats/table/columns';
import type { Table } from '../../../formats/table/table';
import { mean } from '../../../numeric/paired';
import { placeholdersIn } from '../../../problem/template';
import { EXAMPLES } from '../../../searches/prompt/problem/problem';
import { soleNumberIn } from '../../../searches/prompt/scoring/reading/numbers';

const ANSWER = /expected|answer|label|category|intent|target|output|class|gold|reference|solution/i;

/**
 * The edits that replace the columns which a problem names, and the table lacks, by a guess.
 * A problem that gets its first rows also gets the scorer `number`, if every answer is one.
 */
export function guessColumns(
  { steps, metric, components, examples, dataset }: Readonly<Record<string, unknown>>,
  table: Table,
): Edit[] {
  const { columns } = table;
  const has = (name: unknown): boolean =>
    typeof name === 'string' && columnIndex(withDerivedColumns(table, [name]), name) !== undefined;
  const named = isRecord(metric) ? metric.expected : undefined;
  const sample = { ...table, rows: table.rows.slice(0, 200) };
  // A chat that ends with its answer is both the input and the expected column.
  const chat = columns.find((name) => hasAnsweredChats(sample, name));
  const expected =
    typeof named === 'string' && has(named)
      ? columns[columnIndex(table, named) ?? 0]
      : (columns.find((name) => ANSWER.test(name)) ?? chat ?? columns.at(-1));
  // promptfoo's own columns, such as `__description`, begin with two underscores.
  const lengths = columns.map((name, index) =>
    name === expected || name.startsWith('__')
      ? -1
      : mean(textsIn(sample, index).map((text) => text?.length ?? 0)),
  );
  const input = chat ?? columns[lengths.indexOf(Math.max(...lengths))];
  const [step, second] = isList(steps) ? steps : [];
  const used = isRecord(step) && typeof step.user === 'string' ? placeholdersIn(step.user) : [];
  const fits = used.every(
    (name) =>
      has(name) ||
      (examples !== undefined && name === EXAMPLES) ||
      (isRecord(components) && Object.hasOwn(components, name)),
  );
  const isExactOnNumbers =
    isRecord(metric) &&
    metric.type === 'exact' &&
    Object.keys(dataset ?? {}).length === 0 &&
    areNumbers(textsIn(table, columns.indexOf(expected ?? '')));
  const key = columns.findIndex((name) => /^id$/i.test(name));
  const ids = key < 0 ? [] : textsIn(table, key);
  return [
    ...(step && !second && !fits ? [{ path: ['steps', 0, 'user'], value: `{{${input}}}` }] : []),
    ...(named !== undefined && !has(named) ? [{ path: ['metric', 'expected'], value: expected }] : []),
    ...(isExactOnNumbers ? [{ path: ['metric', 'type'], value: 'number' }] : []),
    ...(key >= 0 && !ids.includes(null) && new Set(ids).size === ids.length
      ? [{ path: ['dataset', 'id'], value: columns[key] }]
      : []),
  ];
}

/** Versions such as 3.1 and 3.10 are no numbers, since the scorer `number` would take one for the other. */
function areNumbers(texts: readonly (string | null)[]): boolean {
  const spellings = [...new Set(texts)];
  const values = new Set(spellings.map((text) => soleNumberIn(text ?? '')));
  return spellings.length > 0 && !values.has(undefined) && values.size === spellings.length;
}
