import { isRecord } from '../../../base/json';
import { edited, mappingIn, type Edit } from '../../../formats/documents/edit';
import { tableIn } from '../../../formats/prompt/rows';
import { attemptTable } from '../../../formats/table/table';
import { PARTS } from '../../../searches/prompt/problem/schema';
import { sourceOf } from '../../import/source';
import { companionAt } from '../../problem/companions';
import { changeDraft, useDrafts } from '../../problem/draft';
import { guessColumns } from './guess-columns';

/** The first limit on the rows to use. Beyond this many, the seed's validation and the test alone would cost hundreds of calls. */
const FIRST_LIMIT = 300;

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
    ...(table ? guessColumns(raw, table) : []),
  ];
  changeDraft(id, { text: edited(draft.text, edits), tables: { [file.name]: input }, view: 'form' });
}
