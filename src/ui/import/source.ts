import { create } from 'zustand';
import { LIMITS } from '../../base/limits';
import type { SheetOptions } from '../../formats/trials/read';
import { goTo } from '../app/route';
import { discardDrafts, draftKey, keepAttachment, loadAttachment } from '../drafts/store';
import { bytesOf } from './file-bytes';

export const TABLE_FILES = '.csv,.tsv,.txt,.jsonl,.ndjson,.json,.log,.db,.sqlite,.sqlite3';

/** A file or a paste, and how it is to be read. */
export interface TableSource {
  readonly source: string;
  readonly input: Uint8Array | string;
  readonly options: SheetOptions;
}

/** The owner of the import page's drafts. */
export const IMPORT = 'import';
const SHOWN = draftKey(IMPORT, 'table');

/** The table that the import page showed before, with the way to bring it and its choices back. */
export const useReplacedSource = create<{ readonly source: string; readonly undo: () => void } | null>(
  () => null,
);

/** Changes how the import page's table is read. */
export function changeImportSource(source: TableSource): void {
  void keepAttachment(SHOWN, source);
}

/** Shows another table, or none, without the choices that were made for the last. */
export async function replaceImportSource(source?: TableSource): Promise<void> {
  const old = (await loadAttachment(SHOWN)) as TableSource | undefined;
  const restore = await discardDrafts(IMPORT);
  const undo = (): void => {
    useReplacedSource.setState(null, true);
    void discardDrafts(IMPORT).then(restore);
  };
  useReplacedSource.setState(old ? { source: old.source, undo } : null, true);
  if (source) changeImportSource(source);
}

export async function sourceOf(file: File): Promise<TableSource & { readonly input: Uint8Array }> {
  const bytes = await bytesOf(file, LIMITS.tableBytes, 'a table');
  const { withDatabaseAsJournal } = await import('../../formats/trials/optuna/database');
  return { source: file.name, input: await withDatabaseAsJournal(bytes), options: {} };
}

export async function openForImport(file: File): Promise<void> {
  await replaceImportSource(await sourceOf(file));
  goTo({ page: 'import' });
}
