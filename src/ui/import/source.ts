import { create } from 'zustand';
import { LIMITS } from '../../base/limits';
import type { SheetOptions } from '../../formats/trials/read';
import { goTo } from '../app/route';
import { bytesOf } from './file-bytes';

export const TABLE_FILES = '.csv,.tsv,.txt,.jsonl,.ndjson,.json,.log';

/** A file or a paste, and how it is to be read. */
export interface TableSource {
  readonly source: string;
  readonly input: Uint8Array | string;
  readonly options: SheetOptions;
}

/** What the import page shows. */
export const useImportSource = create<TableSource | null>(() => null);

export async function sourceOf(file: File): Promise<TableSource & { readonly input: Uint8Array }> {
  return { source: file.name, input: await bytesOf(file, LIMITS.tableBytes, 'a table'), options: {} };
}

export async function openForImport(file: File): Promise<void> {
  useImportSource.setState(await sourceOf(file), true);
  goTo({ page: 'import' });
}
