import { isList, isRecord } from '../../../base/json';
import { edited, mappingIn, type Edit } from '../../../formats/documents/edit';
import { withDerivedColumns } from '../../../formats/prompt/derived-columns';
import { tableIn } from '../../../formats/prompt/rows';
import { columnIndex, textsIn } from '../../../formats/table/columns';
import { attemptTable, type Table } from '../../../formats/table/table';
import { mean } from '../../../numeric/paired';
import { placeholdersIn } from '../../../problem/template';
import { EXAMPLES } from '../../../searches/prompt/problem/problem';
import { PARTS } from '../../../searches/prompt/problem/schema';
import { sourceOf } from '../../import/source';
import { companionAt } from '../../problem/companions';
import { changeDraft, useDrafts } from '../../problem/draft';

/** The first limit on the rows to use. Beyond this many, the seed's validation and the test alone would cost hundreds of calls. */
const FIRST_LIMIT = 300;

const ANSWER = /expected|answer|label|category|intent|target|output|class|gold|reference|solution/i;

/** Gives a prompt problem its rows. Columns that it names and the table lacks are replaced by a guess. */
export async function attachData(id: string, file: File): Promise<void> {
  const { input } = await sourceOf(file);
  const draft = useDrafts.getState()[id];
  const raw = draft && mappingIn(draft.text);
  if (!draft || !raw) return;
  const dataset = isRecord(raw.dataset) ? raw.dataset : {};
  const awaited = ['file', ...PARTS].some(
    (key) => typeof dataset[key] === 'string' && companionAt({ [file.name]: true }, dataset[key]),
  );
  if (awaited) {
    changeDraft(id, { tables: { ...draft.tables, [file.name]: input } });
    return;
  }
  const table = attemptTable(() => tableIn(input, {})).value;
  const large = table && table.rows.length > FIRST_LIMIT;
  const edits: Edit[] = [
    { path: ['dataset'], value: { file: file.name, ...(large && { limit: FIRST_LIMIT }) } },
    ...(table ? guesses(raw, table) : []),
  ];
  changeDraft(id, { text: edited(draft.text, edits), tables: { [file.name]: input }, view: 'form' });
}

function guesses(
  { steps, metric, components, examples }: Readonly<Record<string, unknown>>,
  table: Table,
): Edit[] {
  const { columns } = table;
  const has = (name: unknown): boolean =>
    typeof name === 'string' && columnIndex(withDerivedColumns(table, [name]), name) !== undefined;
  const named = isRecord(metric) ? metric.expected : undefined;
  const expected =
    typeof named === 'string' && has(named)
      ? columns[columnIndex(table, named) ?? 0]
      : (columns.find((name) => ANSWER.test(name)) ?? columns.at(-1));
  const sample = { ...table, rows: table.rows.slice(0, 200) };
  const lengths = columns.map((name, index) =>
    name === expected && columns.length > 1
      ? -1
      : mean(textsIn(sample, index).map((text) => text?.length ?? 0)),
  );
  const [step, second] = isList(steps) ? steps : [];
  const used = isRecord(step) && typeof step.user === 'string' ? placeholdersIn(step.user) : [];
  const fits = used.every(
    (name) =>
      has(name) ||
      (examples !== undefined && name === EXAMPLES) ||
      (isRecord(components) && Object.hasOwn(components, name)),
  );
  const key = columns.findIndex((name) => /^id$/i.test(name));
  const ids = key < 0 ? [] : textsIn(table, key);
  return [
    ...(step && !second && !fits
      ? [{ path: ['steps', 0, 'user'], value: `{{${columns[lengths.indexOf(Math.max(...lengths))]}}}` }]
      : []),
    ...(named !== undefined && !has(named) ? [{ path: ['metric', 'expected'], value: expected }] : []),
    ...(key >= 0 && !ids.includes(null) && new Set(ids).size === ids.length
      ? [{ path: ['dataset', 'id'], value: columns[key] }]
      : []),
  ];
}
